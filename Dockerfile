FROM python:3.13-slim

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1

# Dependencies first, so that a change to the code doesn't install them again.
COPY requirements.txt /src/
RUN pip install --only-binary :all: -r /src/requirements.txt s3fs
COPY . /src
RUN pip install --no-deps /src

RUN useradd --create-home --uid 1000 lexiscope
USER 1000
WORKDIR /home/lexiscope
ENV LEXISCOPE_DATA_DIR=/home/lexiscope/data

# A volume mounted on the store takes this folder's owner and mode.
RUN mkdir -p -m 700 "$LEXISCOPE_DATA_DIR/store"
ARG LEXISCOPE_VECTORS_MIRROR
# Only the converted copies are needed afterwards.
RUN python -c "import lexiscope; lexiscope.load_vectors('google-news-200k')" \
    && python -c "import lexiscope; lexiscope.encode(lexiscope.load_sample('sam'), 'english')" \
    && rm -rf .cache/huggingface "$LEXISCOPE_DATA_DIR/results"

# For a public server with 2 GB of memory. docs/hosting.md explains each.
ENV LEXISCOPE_EXPIRY_DAYS=30 \
    LEXISCOPE_QUOTA_MB=2000 \
    LEXISCOPE_MAX_UPLOAD_MB=25 \
    LEXISCOPE_MAX_UNPACKED_MB=100 \
    LEXISCOPE_MAX_DOWNLOAD_MB=150 \
    LEXISCOPE_CACHE_MB=300 \
    LEXISCOPE_RESULTS_MB=2000 \
    LEXISCOPE_MAX_VECTORS_MB=100 \
    LEXISCOPE_MAX_WORK_MB=800

# config.toml listens on loopback, which nothing outside a container can reach.
# To print its welcome, Streamlit would ask another site for the server's public address.
ENV STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    STREAMLIT_SERVER_HEADLESS=true \
    STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE=true \
    PORT=8501
EXPOSE 8501

# Streamlit moves its health check under the base path, if there is one.
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD python -c "import os, urllib.request as web; \
base = os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'); \
web.urlopen('http://127.0.0.1:$PORT/' + (base + '/_stcore/health').lstrip('/'))"
CMD ["sh", "-c", "exec lexiscope --server.port $PORT"]
