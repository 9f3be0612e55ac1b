"""PowerShell is never approved, and its plainest losses and leaks force a question."""

import pytest


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Remove-Item -Recurse -Force ~/Documents", "lose-files"),
        (r'ri -Path "$env:USERPROFILE\Documents" -Rec', "lose-files"),
        ("Set-Location ~; Remove-Item Documents -Recurse", "lose-files"),
        ("Remove-Item -Recurse $target", "lose-files"),
        ("git.exe push --force origin main", "lose-history"),
        ("if ($ok) { terraform destroy }", "lose-resource"),
        ("Get-Content -Tail 5 .env", "secret"),
        ("Remove-Item -Recurse ~/Documents -WhatIf", "other-tool"),
        ("Remove-Item -Recurse dist, docs -ErrorAction SilentlyContinue", "other-tool"),
        (r"Remove-Item -Recurse $env:TEMP\job", "other-tool"),
        ("Test-Path .env", "other-tool"),
        ("Copy-Item .env -Destination .env.bak", "other-tool"),
        ("Write-Host 'git push --force'", "other-tool"),
        ("git status", "other-tool"),
    ],
)
def test_what_powershell_text_gets(weigh, text, rule):
    assert weigh(text, tool="PowerShell").rule == rule
