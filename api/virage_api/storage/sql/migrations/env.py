"""Alembic's entry point. `virage_api.storage.sql.migrate` supplies the connection, its lock and its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
