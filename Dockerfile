FROM python:3.12-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY rules rules
COPY storage storage
RUN pip install --no-cache-dir -c constraints.txt . \
    && useradd --system blotta \
    && install -d -o blotta -m 700 /data

USER blotta
WORKDIR /data
VOLUME /data
ENV BLOTTA_DB=/data/blotta.db
ENTRYPOINT ["blotta"]
CMD ["run"]
