# The ports that docker-compose.yml publishes. It takes `https` when FIVEHUNDRED_DOMAIN is set.
services:
  http:
    ports:
      - "${FIVEHUNDRED_PORT:-8500}:8500"

  https:
    ports:
      - "80:80"
      - "443:443"
    # The server is not root. Docker allows this by default, but Podman does not.
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 80
