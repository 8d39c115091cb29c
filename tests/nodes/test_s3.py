"""Evidence in a real S3 server, SeaweedFS, which checks each signature."""

import hashlib
import json
import subprocess

import pytest
import requests

from harness import eventually
from numbers_and_photos import container, door, seal
from operating import detail
from ports import free_ports

KEY, SECRET = "quayside", "a-secret-of-the-test"


class SeaweedFs:
    def __init__(self, folder):
        self.folder = folder
        login = {"accessKey": KEY, "secretKey": SECRET}
        user = {"name": "quayside", "credentials": [login], "actions": ["Admin", "Read", "Write"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [user]}))
        parts = ["master", "volume", "filer", "s3"]
        names = [f"{part}.port{kind}" for part in parts for kind in ("", ".grpc")]
        self.ports = dict(zip(names, free_ports(len(names)), strict=True))
        self.url = f"http://127.0.0.1:{self.ports['s3.port']}/evidence"
        self.settings = {"url": self.url, "key": KEY, "secret": SECRET}
        words = [
            *["weed", "server", "-s3", "-dir=.", "-s3.config=s3.json", "-master.telemetry=false"],
            *["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.port.iceberg=0", "-master.peers=none"],
            *["-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"],
            *["-master.volumeSizeLimitMB=16", "-volume.max=100", "-volume.minFreeSpace=1MiB"],
            *[f"-{name}={port}" for name, port in self.ports.items()],
        ]
        with (folder / "log").open("w") as log:
            self.process = subprocess.Popen(words, cwd=folder, stdout=log, stderr=log)

    def make_bucket(self):
        """With curl's own signing, so that this does not depend on the code under test."""
        signed = ["--aws-sigv4", "aws:amz:us-east-1:s3", "--user", f"{KEY}:{SECRET}"]
        unsigned_body = ["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "--noproxy", "*"]
        words = ["curl", "-sf", "-X", "PUT", *signed, *unsigned_body, self.url]
        eventually(lambda: subprocess.run(words).returncode == 0, every_s=0.2)
        # It takes a while more to have room for a file.
        eventually(lambda: requests.put(self.file_of(b"first"), b"first").ok, every_s=0.2)

    def file_of(self, photo):
        """Where its filer, which needs no login, shows the first tenant's object."""
        name = hashlib.sha256(photo).hexdigest()
        return f"http://127.0.0.1:{self.ports['filer.port']}/buckets/evidence/1/{name}"

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def store(tmp_path_factory):
    running = SeaweedFs(tmp_path_factory.mktemp("seaweedfs"))
    try:
        running.make_bucket()
        yield running
    finally:
        running.stop()


def test_a_photos_node_reads_from_s3_for_a_node_without_that_duty(add_node, store):
    front = add_node(s3=store.settings)
    admin = front.api
    admin.add_groups()
    admin.book("SGN1001")
    photos = [door(container(1)), seal("QS4471001")]
    admin.post("bk SGN1001 seal QS4471001", photos)
    assert [requests.get(store.file_of(photo)).content for photo in photos] == photos

    reader = add_node(s3=store.settings, duties=["photos"])
    eventually(lambda: admin.told("SGN1001"))
    assert admin.moves("SGN1001") == [(container(1), "QS4471001")]
    name = hashlib.sha256(photos[0]).hexdigest()
    for node in (front, reader):
        assert node.api.call("GET", f"photos/{name}/original").content == photos[0]
        assert not (node.data / "evidence").exists()
    assert admin.items("incidents") == []


def test_a_store_that_refuses_damages_or_is_away_is_named_and_nothing_is_lost(add_node, store):
    photo = door(container(1))
    stranger = add_node(s3=store.settings | {"secret": "wrong"}, duties=[]).api
    admin = add_node(s3=store.settings, duties=[]).api
    admin.add_groups()
    assert "403 SignatureDoesNotMatch" in stranger.post("", [photo], "1", expect=503)["detail"]
    assert not admin.post("", [photo], "1")["duplicate"]

    original = f"photos/{hashlib.sha256(photo).hexdigest()}/original"
    requests.put(store.file_of(photo), b"other bytes").raise_for_status()
    assert "damaged" in detail(admin.call("GET", original, 503))
    requests.delete(store.file_of(photo)).raise_for_status()
    assert "NoSuchKey" in detail(admin.call("GET", original, 503))
    store.stop()
    assert "not answering" in admin.post("", [photo], "2", expect=503)["detail"]
    assert len(admin.items("chat/drivers/messages")) == 1
