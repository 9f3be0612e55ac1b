"""Databases, queues and the tools that migrate them. None of these counts for a test database."""

from bellhop.guard.losses.rows import QUIET, Table

DROP = "drop the database {}"
RESET = "reset the database, and lose its rows"
EMPTY = "delete every row in the database"
UNDO_ALL = "undo every migration, and drop their tables"

TABLE: Table = {
    "dropdb": {"": DROP},
    "pg_dropcluster": {"": "delete the database cluster {}"},
    "pg_resetwal pg_resetxlog": {"!-n": "discard the database's write-ahead log"},
    "pg_restore": {"-c|--clean -d|--dbname": "drop the database's tables before restoring it"},
    "mysqladmin mariadb-admin": {"... drop": DROP},
    "mysqlimport": {"-d|--delete": "empty the table before importing"},
    "mongorestore mongoimport": {"--drop": "drop the collections before loading them"},
    "nodetool": {"clearsnapshot": "delete the snapshots {}"},
    "neo4j-admin": {"... --overwrite-destination": "overwrite the database"},
    "etcdctl": {"del --prefix|--from-key": "delete every key under {}"},
    "consul": {"kv delete -recurse|--recurse": "delete every key under {}"},
    "influx": {"bucket|org delete": "delete the bucket {}", "delete": "delete the stored points"},
    "rabbitmqctl": {
        "reset|force_reset": "erase the broker's queues and users",
        "purge_queue|delete_queue|delete_vhost": "delete the waiting messages ({})",
    },
    "rabbitmqadmin": {"purge|delete queue|vhost": "delete the waiting messages ({})"},
    "kafka-topics kafka-topics.sh": {"--delete": "delete the topic and its messages"},
    "kafka-delete-records kafka-delete-records.sh": {"": "delete the topic's messages"},
    "nats": {"stream|str|kv|object rm|del|purge": "delete the waiting messages ({})"},
    "celery": {"purge": "delete every waiting task"},
    "prisma": {
        "migrate reset": RESET,
        "db push --force-reset": RESET,
        "db push --accept-data-loss": "drop the columns and tables that the schema lacks",
    },
    "drizzle-kit": {"push* --force": "drop the columns and tables that the schema lacks"},
    "rails rake": {
        "... db:test:*": QUIET,
        "... db:drop*|db:purge*": "drop the database",
        "... db:reset*|db:migrate:reset|db:setup|db:schema:load*|db:structure:load": RESET,
        "... db:truncate_all|db:seed:replant": EMPTY,
        "... db:migrate ... version=0": UNDO_ALL,
        "destroy|d|generate|g": QUIET,  # These are about generated files.
    },
    "manage.py django-admin django-admin.py django": {
        "flush": EMPTY,
        "reset_db|reset_schema": RESET,
        "migrate * zero !--fake|--plan": "undo an app's migrations, and drop its tables",
        "sqlflush|drop_test_database": QUIET,
    },
    "alembic": {"downgrade base !--sql": UNDO_ALL},
    "flask": {"db downgrade base !--sql": UNDO_ALL},
    "airflow": {"db reset": RESET},
    "artisan": {
        "migrate:fresh|migrate:refresh|db:wipe": RESET,
        "migrate:reset": UNDO_ALL,
    },
    "ace": {"migration:fresh|migration:refresh|migration:reset|db:wipe|db:truncate": RESET},
    "console doctrine symfony": {
        "... doctrine:database:drop|d:d:d": "drop the database",
        "... doctrine:schema:drop|orm:schema-tool:drop --force|-f": "drop every table",
        "... doctrine:schema:drop|orm:schema-tool:drop": QUIET,
        "... doctrine:fixtures:load !--append": EMPTY,
    },
    "wp": {"db reset|drop|clean": RESET, "site empty|delete": "delete the site's content"},
    "drush": {"sql-drop|sql:drop|site-install|site:install|si": "drop every table"},
    "mix": {
        "... ecto.drop*": "drop the database",
        "... ecto.reset*|ash.reset": RESET,
        "ecto.rollback --all": UNDO_ALL,
    },
    "sequelize sequelize-cli": {"db:drop": "drop the database", "db:migrate:undo:all": UNDO_ALL},
    "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm": {"schema:drop": "drop every table"},
    "mikro-orm": {"schema:drop|schema:fresh --run|-r": RESET, "migration:fresh": RESET, "": QUIET},
    "knex": {"migrate:rollback --all": UNDO_ALL},
    "dotnet": {"ef database drop": "drop the database", "ef database update 0": UNDO_ALL},
    "dotnet-ef": {"database drop": "drop the database", "database update 0": UNDO_ALL},
    "flyway": {"... clean": "drop every table"},
    "liquibase": {"... dropall|drop-all": "drop every table"},
    "mvn mvnw gradle gradlew": {
        "... flyway:clean|*flywayclean|liquibase:dropall|dropall": "drop every table",
    },
    "sqlx diesel": {"database|db drop|reset": RESET, "migration revert|redo -a|--all": UNDO_ALL},
    "hasura": {"migrate apply --down ... all": UNDO_ALL},
    "turso pscale": {"db|database|group|branch destroy|delete": DROP},
    "soda buffalo": {"... drop|reset": RESET},
    "dbmate": {"drop": "drop the database"},
    "goose": {"... reset": UNDO_ALL, "... down-to 0": UNDO_ALL},
    "migrate": {"drop": "drop every table", "down -all|--all": UNDO_ALL},
    "atlas": {"schema clean": "drop every table"},
    "sqitch": {"revert !--to|--to-change": UNDO_ALL},
    "sea-orm-cli": {"migrate fresh|refresh|reset": RESET},
    "supabase": {"db reset": RESET, "stop --no-backup": "delete the local database's volumes"},
    "heroku": {
        "pg:reset": RESET,
        "pg:backups:restore|pg:copy|pg:push": "overwrite the database",
    },
    "firebase": {
        "firestore:delete -r|--recursive|--all-collections": "delete the documents in Firestore {}",
        "database:remove": "delete the data under {}",
        "database:set /": "overwrite the whole database",
    },
    "convex": {"import --replace|--replace-all": "replace the deployment's tables"},
    "bq": {
        "rm|truncate": "delete the dataset or table {}",
        "load|query --replace": "replace a table",
    },
    "cbt": {"deletetable|deleteallrows|deleteinstance|deletefamily": "delete the rows of {}"},
}
