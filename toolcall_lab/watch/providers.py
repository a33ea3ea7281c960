"""How clients find a model's provider: the variables that they read, and the hosts that they fall back on."""

import re

# Each variable that holds a base URL, with what its clients expect at the end of it.
URL_VARIABLES = {
    **dict.fromkeys(["OPENAI_BASE_URL", "OPENAI_API_BASE", "OLLAMA_BASE_URL", "VLLM_BASE_URL"], "/v1"),
    **dict.fromkeys(["DEEPSEEK_API_BASE", "MISTRAL_BASE_URL", "MISTRAL_API_BASE", "XAI_API_BASE"], "/v1"),
    **dict.fromkeys(["OPENROUTER_BASE_URL", "OPENROUTER_API_BASE", "SAMBANOVA_BASE_URL"], "/v1"),
    **dict.fromkeys(["TOGETHER_BASE_URL", "TOGETHER_API_BASE", "MOONSHOTAI_BASE_URL"], "/v1"),
    **dict.fromkeys(["LM_STUDIO_API_BASE", "HOSTED_VLLM_API_BASE"], "/v1"),
    **dict.fromkeys(["ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL", "ANTHROPIC_API_BASE"], ""),
    **dict.fromkeys(["ANTHROPIC_BEDROCK_BASE_URL", "ANTHROPIC_VERTEX_BASE_URL"], ""),
    **dict.fromkeys(["GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "GEMINI_API_BASE"], ""),
    **dict.fromkeys(["OLLAMA_HOST", "OLLAMA_API_BASE", "CO_BASE_URL", "CO_API_URL"], ""),
    **dict.fromkeys(["GROQ_BASE_URL", "GROQ_API_BASE", "CEREBRAS_BASE_URL"], ""),
    **dict.fromkeys(["AWS_BEDROCK_BASE_URL", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"], ""),
    **dict.fromkeys(["AZURE_OPENAI_ENDPOINT", "AZURE_API_BASE"], "/"),
}
_KEYED = """
    OPENAI ANTHROPIC AZURE_OPENAI AZURE AZURE_AI GEMINI GOOGLE GOOGLE_GENERATIVE_AI OLLAMA OPENROUTER GROQ
    MISTRAL DEEPSEEK XAI TOGETHER TOGETHERAI FIREWORKS CEREBRAS CO COHERE PERPLEXITY PERPLEXITYAI PPLX NVIDIA
    SAMBANOVA DEEPINFRA NEBIUS MOONSHOT MOONSHOTAI DASHSCOPE ZAI UPSTAGE VOYAGE AI_GATEWAY PYDANTIC_AI_GATEWAY
    ANTHROPIC_FOUNDRY TOOLCALL_LAB
"""
KEY_VARIABLES = (
    *(f"{provider}_API_KEY" for provider in _KEYED.split()),
    *("ANTHROPIC_AUTH_TOKEN", "OPENAI_ADMIN_KEY", "AWS_BEARER_TOKEN_BEDROCK"),
    *("HF_TOKEN", "HUGGINGFACEHUB_API_TOKEN"),
)
# Each with all that is under it.
_DOMAINS = """
    api.openai.com api.anthropic.com generativelanguage.googleapis.com openai.azure.com services.ai.azure.com
    cognitiveservices.azure.com api.cognitive.microsoft.com models.ai.azure.com inference.ai.azure.com
    models.github.ai api.githubcopilot.com ollama.com openrouter.ai api.groq.com mistral.ai api.deepseek.com
    api.x.ai api.together.xyz api.together.ai api.fireworks.ai api.cerebras.ai api.cohere.com api.cohere.ai
    api.perplexity.ai integrate.api.nvidia.com api.sambanova.ai api.deepinfra.com api.studio.nebius.com
    api.moonshot.ai api.moonshot.cn dashscope.aliyuncs.com dashscope-intl.aliyuncs.com api.z.ai
    open.bigmodel.cn api.upstage.ai clovastudio.stream.ntruss.com api.voyageai.com router.huggingface.co
    api-inference.huggingface.co endpoints.huggingface.cloud ai-gateway.vercel.sh gateway.ai.cloudflare.com
    api.portkey.ai helicone.ai
"""
HOSTS = re.compile(
    rf"(^|\.)({'|'.join(map(re.escape, _DOMAINS.split()))})$"
    r"|(^|[.-])aiplatform\.([\w.-]+\.)?googleapis\.com$"
    r"|(^|\.)bedrock(-[\w-]+)?\.[\w.-]+\.(amazonaws\.com|api\.aws)$"
    r"|^gateway(-\w+)?\.pydantic\.dev$"
)
OLLAMA_PORT, LM_STUDIO_PORT = 11434, 1234
# Over plain HTTP the path shows, so a model's server is known under any name. A web app may have /api/chat.
PATHS = re.compile(r"(/chat/completions|/v1/responses|/v1/messages|:(generate|streamGenerate)Content)$")
