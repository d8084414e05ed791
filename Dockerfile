FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt requirements-engine.txt ./
RUN pip install --no-cache-dir -r requirements.txt -r requirements-engine.txt
COPY pyproject.toml README.md ./
COPY bot bot
RUN pip install --no-cache-dir --no-deps . && useradd ttt && install -d -o ttt /data

# Without DATABASE_URL, games go to /data/ttt.db. Mount a volume there to keep them.
USER ttt
WORKDIR /data
CMD ["ttt", "run"]
