from tools.context import ToolContext
from tools.errors import NotFound
from tools.tables import Row, read_table


def find_town(name: str, context: ToolContext) -> Row:
    """The row of a town, by its English or Korean name."""
    # Models often add a country or a county: "Namhae, Korea", "남해군".
    wanted = name.split(",")[0].strip().casefold()
    for town in read_table("towns.csv"):
        en, ko = town["en"].casefold(), town["ko"]
        if wanted in (en, f"{en}-gun", f"{en}-si", ko, f"{ko}군", f"{ko}시"):
            return town
    raise NotFound(
        context.pick(
            en=f"The travel desk does not cover a town called {name}.",
            ko=f"여행 데스크에서 다루지 않는 지역입니다: {name}",
        )
    )
