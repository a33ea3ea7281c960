# The course, ready for a proxy with TLS. See docs/hosting.md.
FROM python:3.11-slim

# llama.cpp, which runs the local model, needs OpenMP.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/*

# The libraries first, so that a change to a lesson does not install them again.
COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir "/src[postgres]"

# Hugging Face Spaces runs every image as user 1000.
RUN useradd --create-home --uid 1000 lab && install --directory --owner lab --mode 700 /data
USER lab
WORKDIR /home/lab
ENV TOOLCALL_LAB_HOME=/data TOOLCALL_LAB_PUBLIC_URL=http://localhost:8501
VOLUME /data
EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1:8501'); c.request('GET', '/_stcore/health'); assert c.getresponse().status == 200"]
ENTRYPOINT ["toolcall-lab", "serve", "--no-browser", "--address", "0.0.0.0"]
