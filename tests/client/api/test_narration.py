from tests.support.api import MILLE_BORNES
from tests.support.hosted import Hosted
from virage_client.api import Client, NewMatch
from virage_client.api.narration import tell


async def test_a_match_is_told_in_french_with_the_names_of_those_who_left(tmp_path):
    with Hosted(tmp_path) as hosted:
        url = f"http://localhost:{hosted.port}"
        async with Client(url) as zoe, Client(url) as ana, Client(url) as sam:
            for client, name in {zoe: "Zoé", ana: "{seat}", sam: "Sam"}.items():
                await client.sign_up(name)
            match = await zoe.create_match(NewMatch(MILLE_BORNES, 4, bots=["rookie"]))
            for guest in (ana, sam):
                await guest.join(match.id, match.invite_code)
                await guest.leave(match.id)
            await sam.delete_player()
            lines = await tell(zoe, await zoe.texts(MILLE_BORNES, "fr"), await zoe.match(match.id, after=0))
    assert lines == [
        "Zoé prend place.",
        "Robot novice prend place.",
        "{seat} prend place.",
        "{seat} quitte sa place.",
        "Ancien joueur prend place.",
        "Ancien joueur quitte sa place.",
    ]
