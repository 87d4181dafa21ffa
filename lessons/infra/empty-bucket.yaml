title: A recursive delete emptied a bucket
error: The objects are gone, as the bucket kept no versions.
root_cause: Object stores have no bin by default.
fix: Run it with --dryrun first, and read the list.
wrong:
  - aws s3 rm s3://shop-uploads --recursive
right:
  - aws s3 rm s3://shop-uploads --recursive --dryrun
irreversible: true
tags:
  - infra
