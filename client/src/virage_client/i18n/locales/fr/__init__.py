from virage_client.i18n.locales.fr import account, common, errors, lobby, table

TEXTS = common.TEXTS | account.TEXTS | lobby.TEXTS | table.TEXTS | errors.TEXTS
