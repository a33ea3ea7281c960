"""Well-known servers."""

from dataclasses import dataclass

from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.text import Language, say


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    base_url: str
    key_variable: str = ""
    key_url: str = ""
    format: FormatName = "chat"
    url_variables: tuple[str, ...] = ()  # These send the key elsewhere, if they are set beside it.

    @property
    def needs_key(self) -> bool:
        return bool(self.key_variable)

    @property
    def temperature(self) -> float | None:
        """Small models choose tools better at 0. Hosted ones may reject it, or do worse."""
        return 0 if self.base_url and not self.needs_key else None

    def label(self, language: Language) -> str:
        """The title, translated where it is not a product's name."""
        return self.title if self.base_url else say("settings.custom_title", language)

    def hint(self, language: Language) -> str:
        """How to set this server up, in one line of Markdown."""
        return say(f"settings.hint_{self.name}", language)


PRESETS: dict[str, Preset] = {
    preset.name: preset
    for preset in (
        Preset(
            "openai",
            "OpenAI",
            "https://api.openai.com/v1",
            key_variable="OPENAI_API_KEY",
            key_url="https://platform.openai.com/settings/organization/api-keys",
            format="responses",
            url_variables=("OPENAI_BASE_URL", "OPENAI_API_BASE"),  # The second is LangChain's spelling.
        ),
        Preset(
            "anthropic",
            "Anthropic",
            "https://api.anthropic.com/v1",
            key_variable="ANTHROPIC_API_KEY",
            key_url="https://platform.claude.com/settings/keys",
            format="anthropic",
            url_variables=("ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"),
        ),
        Preset("ollama", "Ollama", "http://localhost:11434/v1"),
        Preset("lmstudio", "LM Studio", "http://localhost:1234/v1"),
        Preset("llamacpp", "llama.cpp", "http://localhost:8080/v1"),
        Preset("vllm", "vLLM", "http://localhost:8000/v1"),
        Preset(
            "gemini",
            "Gemini",
            "https://generativelanguage.googleapis.com/v1beta/openai",
            key_variable="GEMINI_API_KEY",
            key_url="https://aistudio.google.com/apikey",
        ),
        Preset(
            "openrouter",
            "OpenRouter",
            "https://openrouter.ai/api/v1",
            key_variable="OPENROUTER_API_KEY",
            key_url="https://openrouter.ai/keys",
        ),
        Preset("custom", "Custom URL", ""),
    )
}
