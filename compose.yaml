# A class behind Caddy, which gets and renews the certificate. See docs/hosting.md.
services:
  lab:
    build: .
    command: ["--class"]
    env_file:
      - path: .env
        required: false
    environment:
      TOOLCALL_LAB_PUBLIC_URL: https://${DOMAIN:?put DOMAIN=lab.example.com in .env}
      # Docker picks the proxy's address from these. The lab has no published port, so nobody else can connect.
      TOOLCALL_LAB_TRUST_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - progress:/data
    init: true
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  progress:
  certificates:
