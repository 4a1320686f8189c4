FROM python:3.13-slim

COPY requirements/run.txt /tmp/
RUN pip install --no-cache-dir -r /tmp/run.txt
COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source \
    && rm -r /tmp/source \
    && useradd --system stationmaster \
    && install -d -o stationmaster -m 700 /data

USER stationmaster
ENV STATIONMASTER_DATA=/data
VOLUME /data
EXPOSE 8000
CMD ["stationmaster", "serve", "--host", "0.0.0.0"]
