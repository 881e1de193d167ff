FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/blackjack \
    && /opt/blackjack/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/blackjack /opt/blackjack
RUN useradd --system --uid 10001 blackjack && install -d -o blackjack -m 700 /data
ENV PATH=/opt/blackjack/bin:$PATH PYTHONUNBUFFERED=1
USER blackjack
WORKDIR /data
VOLUME /data
ENTRYPOINT ["blackjack-bot"]
CMD ["run"]
