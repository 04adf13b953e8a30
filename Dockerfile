FROM python:3.12-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY app.py .
COPY .streamlit .streamlit
COPY pages pages
COPY boostviz boostviz

RUN useradd --create-home --uid 10001 boostviz
USER 10001

# Told an address to print, Streamlit does not ask the internet for one.
ENV STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    STREAMLIT_BROWSER_SERVER_ADDRESS=localhost \
    STREAMLIT_SERVER_HEADLESS=true \
    STREAMLIT_SERVER_PORT=8501
EXPOSE 8501
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import os, urllib.request as u; u.urlopen('/'.join(filter(None, ['http://127.0.0.1:' + os.environ['STREAMLIT_SERVER_PORT'], os.getenv('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'), '_stcore/health'])))"]
CMD ["streamlit", "run", "app.py"]
