#!/bin/sh
# Starts the course at the address to which port 8501 is forwarded, and prints the owner's link.
url=http://localhost:8501
if [ -n "$CODESPACE_NAME" ]; then
  url="https://$CODESPACE_NAME-8501.$GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN"
fi
exec toolcall-lab serve --public-url "$url" "$@"
