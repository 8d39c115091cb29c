"""A PostgreSQL that the test, and not the program, runs."""

import os
import shutil
import subprocess
from pathlib import Path

import psycopg

from harness import eventually


class OutsidePostgres:
    def __init__(self, folder):
        self.folder = folder
        self.url = f"postgresql://tester@/postgres?host={folder}"
        self.user = "postgres" if os.geteuid() == 0 else None
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
        if self.user:
            shutil.chown(folder, self.user)
        setup = ["-D", folder, "-U", "tester", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8"]
        assert self.run("initdb", "--no-sync", *setup).wait() == 0
        self.start()

    def run(self, program, *words):
        quiet = subprocess.DEVNULL
        words = [self.programs / program, *words]
        return subprocess.Popen(words, user=self.user, cwd="/", stdout=quiet, stderr=quiet)

    def start(self):
        self.process = self.run("postgres", "-D", self.folder, "-k", self.folder, "-h", "")
        eventually(lambda: self.run("pg_isready", "-h", self.folder).wait() == 0)

    def stop(self):
        self.run("pg_ctl", "stop", "-D", self.folder, "-m", "immediate", "--no-wait").wait()
        self.process.wait()

    def connect(self):
        return psycopg.connect(self.url, autocommit=True)
