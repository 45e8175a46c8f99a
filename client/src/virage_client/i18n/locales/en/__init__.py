from virage_client.i18n.locales.en import account, common, competitions, errors, lobby, people, table

TEXTS = (
    common.TEXTS
    | account.TEXTS
    | lobby.TEXTS
    | people.TEXTS
    | table.TEXTS
    | competitions.TEXTS
    | errors.TEXTS
)
