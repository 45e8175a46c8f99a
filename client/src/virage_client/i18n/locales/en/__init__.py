from virage_client.i18n.locales.en import account, common, errors, lobby, table

TEXTS = common.TEXTS | account.TEXTS | lobby.TEXTS | table.TEXTS | errors.TEXTS
