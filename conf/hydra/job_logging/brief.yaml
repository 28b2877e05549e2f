# scenedet's own progress, and only warnings from libraries.
version: 1
disable_existing_loggers: false
formatters:
  plain:
    format: "%(message)s"
handlers:
  console:
    class: logging.StreamHandler
    formatter: plain
    stream: ext://sys.stderr
  file:
    class: logging.FileHandler
    formatter: plain
    delay: true
    encoding: utf-8
    filename: ${hydra.runtime.output_dir}/${hydra.job.name}.log
root:
  level: WARNING
  handlers: [console, file]
loggers:
  scenedet:
    level: INFO
