from virage_client.i18n.locales.en import account, common, errors, lobby, people, table

TEXTS = common.TEXTS | account.TEXTS | lobby.TEXTS | people.TEXTS | table.TEXTS | errors.TEXTS
