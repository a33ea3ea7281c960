label: {en: Wire format, ko: 통신 형식}
title_chat: {en: Chat Completions, ko: Chat Completions}
title_responses: {en: Responses, ko: Responses}
title_anthropic: {en: Anthropic Messages, ko: Anthropic Messages}
# The field in which each format says why the model stopped.
stop_field_chat: {en: finish_reason, ko: finish_reason}
stop_field_responses: {en: status, ko: status}
stop_field_anthropic: {en: stop_reason, ko: stop_reason}
