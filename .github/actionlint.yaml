# GitHub's image with Xcode 27 is newer than actionlint's list of runners.
self-hosted-runner:
  labels: [xcode-27]
