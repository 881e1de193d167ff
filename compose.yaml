services:
  bot:
    build: .
    env_file: .env
    environment:
      METRICS_PORT: "9100"
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 20s
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:9100/healthz')"]
      interval: 30s
      start_period: 60s

volumes:
  data:
