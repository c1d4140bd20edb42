name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  packages: write

jobs:
  release:
    # Its C library must be no newer than the Ceph image's; the image build checks that.
    runs-on: ubuntu-22.04
    env:
      VERSION: ${{ github.ref_name }}
      REGISTRY: ${{ vars.REGISTRY }}
      IMAGE: ${{ vars.REGISTRY }}/${{ github.repository }}:${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make test
      - run: make release
      - name: Publish the image and the chart
        env:
          TOKEN: ${{ secrets.GITHUB_TOKEN }}
        run: |
          helm=$(e2e/lab/lab tool helm)
          echo "$TOKEN" | skopeo login --username "$GITHUB_ACTOR" --password-stdin "$REGISTRY"
          echo "$TOKEN" | "$helm" registry login --username "$GITHUB_ACTOR" --password-stdin "$REGISTRY"
          skopeo copy "oci-archive:dist/corvid-$VERSION-image.oci.tar" "docker://$IMAGE"
          "$helm" push "dist/corvid-${VERSION#v}.tgz" "oci://$REGISTRY/$GITHUB_REPOSITORY_OWNER/charts"
      - name: Publish the files
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
        run: gh release create "$VERSION" --verify-tag --generate-notes dist/*
