"""Who gets the host's keys, tools, local model and Watch page."""

from collections.abc import Mapping
from urllib.parse import urlsplit

import htpy as h
from markupsafe import Markup
from starlette.requests import Request, cookie_parser
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from toolcall_lab.host import host
from toolcall_lab.settings.endpoint import is_loopback
from toolcall_lab.text import LANGUAGES, say
from toolcall_lab.ui.web import HEADERS, POLICY, set_cookie

COOKIE = "toolcall_lab_owner"
FORWARDING_HEADERS = (
    "forwarded",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
    "via",
)
HAND_IN_THE_KEY = Markup("""
async function enter() {
  const key = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  const reply = await fetch(location.pathname, { method: "POST", body: key });
  if (reply.ok) location.replace(await reply.text());
  else document.body.hidden = false;
}
addEventListener("hashchange", enter);
enter();
""")


def is_solo(listening_on: str | None, headers: Mapping[str, str]) -> bool:
    """`headers` are those of a page's websocket."""
    if (site := host().site).url:
        return site.is_owner_key(cookie_parser(headers.get("cookie", "")).get(COOKIE, ""))
    if host().teaching_class or any(name in headers for name in FORWARDING_HEADERS):
        return False
    try:
        # A bare proxy sends a loopback Host, but leaves the Origin as the browser wrote it.
        reached, origin = urlsplit(f"//{headers.get('host', '')}"), urlsplit(headers.get("origin", ""))
        ends = listening_on, reached.hostname, origin.hostname
        return all(map(is_loopback, ends)) and reached.port == origin.port
    except ValueError:
        return False


async def _admit(request: Request) -> Response:
    site = host().site
    if request.method != "POST":
        refusal = [h.p(lang=language)[say("app.owner_link_old", language)] for language in LANGUAGES]
        head = h.head[h.title["Toolcall Lab"], h.link(rel="icon", href="lab-static/icon.svg")]
        page = h.html[head, h.body(hidden=True)[refusal, h.script[HAND_IN_THE_KEY]]]
        return HTMLResponse(str(page), headers={**HEADERS, POLICY: "frame-ancestors 'none'"})
    fits = request.headers.get("content-length") == str(len(site.owner_key))
    if not (fits and site.is_owner_key((await request.body()).decode("latin-1"))):
        return Response(status_code=403)
    response = PlainTextResponse("./watch" if host().watching else "./model")
    set_cookie(response, request, COOKIE, site.owner_key)
    return response


ROUTES = [Route("/lab-owner", _admit, methods=["GET", "POST"])]
