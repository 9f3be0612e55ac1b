"""The programs in each family's table.

After changing a table, run `.venv/bin/python -m tests.guard.test_index`, which writes this file.
"""

FAMILIES = {
    "apple": """
        altool asr automator carthage codesign csrutil defaults diskutil dscl fastlane fdesetup
        hdiutil installer ioreg ipconfig launchctl lipo log lsappinfo mas mdfind mdls networksetup
        notarytool nvram open pbcopy pbpaste plutil pmset pod screencapture scutil security
        shortcuts simctl sips softwareupdate spctl sw_vers swift swift-format swiftformat
        swiftlint system_profiler systemsetup tccutil tmutil xattr xcbeautify xcode-select
        xcodebuild xcodegen xcpretty xcrun xdg-open
    """,
    "c": """
        c++ c++filt cabal cc clang clang++ clang-format clang-tidy cmake cppcheck ctest dart dune
        flutter g++ gcc meson ninja nm objdump otool pkg-config readelf size stack strings zig
    """,
    "cloud": """
        act ansible ansible-playbook argocd aws az bq cdk cdktf dbt doctl eas eksctl firebase flux
        fly flyctl gcloud gsutil heroku jira k9s mc netlify packer pulumi railway s3cmd sam
        sentry-cli serverless shopify skaffold sst stripe supabase tea terraform terragrunt tilt
        tofu vercel wrangler
    """,
    "containers": """
        colima docker docker-compose helm kind kubectl minikube nerdctl oc orb podman vagrant
    """,
    "core": """
        : [ [[ apropos b2sum base32 base64 basename bat batcat bc break bzcat cal cat cd cksum
        clear cmp colordiff column comm continue cut date df diff dirname du duf dust echo exa
        exit expand expr eza factor false file fmt fold free getconf groups gzcat head hexdump
        hostname iconv id jobs join less locale ls lsblk lscpu lsd man md5 md5sum more nl nproc
        numfmt od paste pdfinfo popd printenv printf pushd pwd read readlink realpath return rev
        seq set sha1sum sha224sum sha256sum sha384sum sha512sum shasum shift shuf sleep sort stat
        tac tail test tokei tput tr tree true tty type uname unexpand uniq unset uptime uuidgen
        vm_stat w wait wc whatis whereis which who whoami xxd xzcat yes zcat zipinfo
    """,
    "databases": """
        clickhouse cqlsh createdb dbmate diesel dropdb duckdb flyway goose liquibase mariadb mongo
        mongosh mycli mysql mysqldump pg_ctl pg_dump pg_restore pgcli psql redis-cli sqlite3 sqlx
        usql
    """,
    "dotnet": """
        dotnet
    """,
    "elixir": """
        elixir erl escript gleam iex mix rebar3
    """,
    "files": """
        7z ast-grep bsdtar bunzip2 bzip2 chattr chflags chgrp chmod chown comby cp cpio dd ditto
        dos2unix ed emacs ex fastmod gtar gunzip gzip install jscodeshift ln mkdir mkfifo mktemp
        mogrify mv nano nvim patch rename rimraf rm rmdir rpl sd setfacl sg shred split sponge srm
        strip tar tee touch trash truncate unix2dos unlink unrar unxz unzip vi vim xz zip zstd
    """,
    "filters": """
        awk gawk gojq jaq jq mawk nawk sed yq
    """,
    "finders": """
        fd fdfind find
    """,
    "git": """
        git hg jj svn
    """,
    "github": """
        gh glab hub
    """,
    "go": """
        errcheck go gofmt gofumpt goimports golangci-lint gopls goreleaser gosec gotestsum
        govulncheck revive sqlc staticcheck templ
    """,
    "http_clients": """
        aria2c curl http https wget xh
    """,
    "javascript": """
        astro ava babel biome bun bunx changeset concurrently corepack cypress deno depcheck
        esbuild eslint expo-doctor fnm gh-pages jest knip madge mocha next ng node np npm
        npm-run-all npx nuxi nuxt nvm oxfmt oxlint playwright pnpm pnpx postcss prettier prisma
        publint react-scripts release-it rollup run-p run-s sass semantic-release shx standard
        start-server-and-test storybook stylelint surge svelte-check svelte-kit swc tailwindcss
        tap ts-node tsc tsgo tsup tsx typedoc vite vitest volta vue-cli-service vue-tsc webpack xo
        yarn
    """,
    "jvm": """
        ant checkstyle detekt google-java-format gradle gradlew groovy java javac javap jshell
        keytool kotlinc ktlint lein mill mvn mvnw sbt scalac scalafmt
    """,
    "linters": """
        actionlint alejandra bats buf cloc codespell commitlint cspell deadnix dprint
        editorconfig-checker hadolint luacheck markdownlint markdownlint-cli2 nixfmt scc
        shellcheck shfmt sqlfluff statix stylua taplo tflint treefmt typos vale yamllint zizmor
    """,
    "make": """
        make
    """,
    "network": """
        autossh cloudflared curlie dig ftp gpg gpg2 grpcurl host lynx mail mosh nc ncat netcat
        ngrok nmap nslookup openssl ping rclone rsync scp sendmail sftp socat ssh ssh-add
        ssh-agent ssh-copy-id ssh-keygen ssh-keyscan tcpdump telnet traceroute w3m websocat whois
        yt-dlp
    """,
    "own_commands": """
        bellhop claude
    """,
    "python": """
        alembic autopep8 bandit basedpyright black conda coverage deptry easy_install flake8 hatch
        inv invoke ipython isort mamba micromamba mkdocs mypy nox pdm pip pipenv pipx pixi poe
        poetry py.test pycodestyle pydocstyle pyenv pyflakes pylint pypy pyrefly pyright pytest
        python radon ruff rye sphinx-build tox twine ty uv uvx vulture yapf
    """,
    "ruby": """
        brakeman bundle bundler composer erb_lint gem irb pest phpcs phpstan phpunit pint psalm
        rails rake rbenv rspec rubocop ruby standardrb
    """,
    "rust": """
        cargo mdbook rustc rustfmt rustup
    """,
    "search": """
        ack ag egrep fgrep ggrep grep rg ugrep zgrep
    """,
    "shells": """
        . alias ash autoload bash bind csh dash declare disown emulate enable eval expect export
        fc fish float getopts hash history integer julia ksh let local lua mapfile mksh nu
        osascript perl php print pwsh r readarray readonly rehash rscript setopt sh shopt source
        tclsh tcsh trap typeset ulimit umask unalias unsetopt zmodload zsh
    """,
    "system": """
        aider apk apt apt-cache apt-get at blkdiscard brew chsh codex crontab cryptsetup
        darwin-rebuild dmesg dnf dpkg fdisk firewall-cmd flatpak fuser gdisk gemini gpt halt
        home-manager ifconfig ifdown ifup iostat ip ip6tables iptables iptables-legacy
        iptables-nft iptables-restore journalctl kill killall lsb_release lsof mke2fs mkfs mkswap
        modprobe mount netstat newfs nft nix nix-build nix-collect-garbage nix-env nix-shell nmcli
        pacman parted passwd pfctl pgrep pidof pkill pm2 port poweroff ps pstree reboot route rpm
        service sfdisk sgdisk shutdown skill snap socketfilterfw ss supervisorctl swapoff sysctl
        systemctl top ufw umount useradd userdel usermod vmstat wipefs xkill yum
    """,
    "task_runners": """
        asdf bazel bazelisk buck2 hk husky just lefthook lerna mise moon nx pre-commit prek task
        turbo
    """,
    "wrappers": """
        arch aws-vault builtin busybox bw caffeinate chronic chroot command cross-env direnv doas
        doppler dotenv dotenvx dtruss entr env exec flock gdb gtimeout hyperfine infisical ionice
        lldb nice noglob nohup op parallel pass pkexec rtk run0 runuser screen script setsid sops
        stdbuf strace su sudo sudoedit time timeout tmux unbuffer unshare vault watch xargs
    """,
}
