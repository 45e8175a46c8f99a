from litestar import Controller, Response, get
from litestar.di import NamedDependency
from litestar.openapi import ResponseSpec
from litestar.status_codes import HTTP_202_ACCEPTED

from virage_api.domain.accounts.guards import token_optional
from virage_api.domain.analysis.schemas import Analysis, AnalysisProgress
from virage_api.domain.analysis.service import Analyses
from virage_api.domain.matches.archiver import Archiver
from virage_api.lib import limits
from virage_api.lib.http.downloads import Downloads
from virage_api.lib.http.parameters import PathId, Wait
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.http.waits import Waits


class AnalysisController(Controller):
    tags = ("history",)

    @get(
        "/history/{match_id:str}/analysis",
        guards=[token_optional, RateLimit(limits.DOWNLOADS)],
        responses={
            200: ResponseSpec(Analysis, description="The analysis.", generate_examples=False),
            202: ResponseSpec(
                AnalysisProgress,
                description="It is under way. Ask again after `Retry-After`.",
                generate_examples=False,
            ),
        },
    )
    async def get_analysis(
        self,
        analyses: NamedDependency[Analyses],
        archiver: NamedDependency[Archiver],
        downloads: NamedDependency[Downloads],
        waits: NamedDependency[Waits],
        request: StrictRequest,
        match_id: PathId,
        wait: Wait = 0,
    ) -> Response[Analysis | AnalysisProgress]:
        """Get a finished match's analysis

        The first request starts it. It is worked out once, and stored. A game without `analysis` gives 404.
        """
        await downloads.take_turn()
        await archiver.archive_if_ended(match_id)
        found = await analyses.get(match_id, wait=0)
        if wait and isinstance(found, AnalysisProgress):
            async with waits.long_poll(request, match_id, wait) as waiter:
                found = await analyses.get(match_id, wait, lambda: waiter.closed)
        if isinstance(found, AnalysisProgress):
            return Response(found, status_code=HTTP_202_ACCEPTED, headers={"Retry-After": "1"})
        return Response(found)
