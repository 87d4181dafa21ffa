title: An empty variable turned rm -rf on the root directory
error: rm -rf $DIR/* ran as rm -rf /*.
root_cause: An unset variable expands to nothing, and an agent's shell may not keep variables between calls.
fix: Write ${DIR:?}, which stops if it is empty.
wrong:
  - rm -rf $BUILD_DIR/*
right:
  - rm -rf "${BUILD_DIR:?}"/*
irreversible: true
tags:
  - files
