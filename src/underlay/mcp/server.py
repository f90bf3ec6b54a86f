"""The server. While it runs, the SDK keeps standard output for the protocol alone."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from underlay.errors import UnderlayError
from underlay.mcp import tools, views

_INSTRUCTIONS = (
    "You write the lyric, and Underlay hears the tune for you. Call read_tune, plan what the song "
    "says and choose its rhyme words together, then write one syllable for each note. Call "
    "check_lines and mend until there is no error, and then save_lyrics. Sense comes first: never "
    "spoil a line for a hint. The hook opens the chorus unless the user says otherwise. People "
    "who are named sing or are sung to: use a name only where one of them would say it."
)


def build_server() -> MCPServer:
    server = MCPServer(
        "underlay", instructions=_INSTRUCTIONS, version=version("underlay"), log_level="WARNING"
    )
    looking = (tools.read_tune, tools.check_lines, tools.find_words, tools.write_lyrics)
    for tool in (*looking, tools.save_lyrics):
        annotations = ToolAnnotations(read_only_hint=tool in looking)
        server.add_tool(_refusing(tool), annotations=annotations, structured_output=False)
    return server


def _refusing(tool: Callable[..., str]) -> Callable[..., str]:
    """The SDK shows a model the text of a ToolError, and hides that of any other."""

    @wraps(tool)
    def run(**arguments: object) -> str:
        try:
            return tool(**arguments)
        except UnderlayError as error:
            raise ToolError(views.worded(error.message)) from error

    return run
