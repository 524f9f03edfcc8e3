"""Makes each reader's first inputs from the fixtures and from simulated games."""

import json
import string
import subprocess
import tempfile
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
RULESETS = ["conquest", "armada", "corellian", "tournament", "custom"]
# As in src/fuzz.rs.
POINTS = [1, 12, 24, 48]


def keep(reader, data):
    folder = Path("corpus", reader)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / str(len(list(folder.iterdir())))).write_bytes(data)


def varint(data, at):
    size = {251: 2, 252: 4, 253: 8}.get(data[at], 0)
    return (int.from_bytes(data[at + 1 : at + 1 + size], "little") if size else data[at]), at + 1 + size


def actor_and_body(signed):
    _, at = varint(signed, 7 + 32 + 32)
    others, at = varint(signed, at + 1 + 32 * signed[at])
    _, actor = varint(signed, at + 32 * others)
    end = actor + 1 + 8 * signed[actor]
    return signed[actor:end] + signed[varint(signed, end)[1] :]


def kind_and_payload(link):
    digits = string.digits + string.ascii_uppercase + string.ascii_lowercase
    data = link.split("wlink1")[1]
    blocks = [data[at : at + 11] for at in range(0, len(data), 11)]
    numbers = [sum(digits.index(digit) * 62**power for power, digit in enumerate(block[::-1])) for block in blocks]
    frame = b"".join(number.to_bytes(8, "big") for number in numbers)
    return frame[:1] + frame[8 : 8 + int.from_bytes(frame[1:3], "big")]


def games(number, rules):
    for point, events in enumerate(POINTS):
        with tempfile.TemporaryDirectory() as folder:
            def run(line):
                return subprocess.run(["warlog", *line.split()], cwd=folder, capture_output=True, check=True).stdout
            run(f"simulate game --rules {rules} --seed 1 --devices 1 --events {events + 12}")
            choice = bytes([number * len(POINTS) + point])
            lines = [json.loads(line) for line in run("-C game/ledger log --json").splitlines()]
            for line in lines[-12:]:
                keep("event", choice + actor_and_body(bytes.fromhex(line["signed"])))
                keep("script", choice + line["action"].encode())
            keep("script", choice + "\n".join(line["action"] for line in lines[-12:]).encode())
            keep("event", choice + bytes.fromhex(lines[-1]["signature"] + lines[-1]["signed"]))
            keep("bundle", run("-C game/ledger export -")[:-32])
            keep("text", run("-C game/ledger export - --text"))
            keep("text", run("-C game/ledger export - --link"))


for number, rules in enumerate(RULESETS):
    games(number, rules)
for reader, pattern in [("fleet", "fleets/*.txt"), ("fleet", "armada/[abcd][loa][!l]*.txt"), ("results", "results/*")]:
    for file in FIXTURES.glob(pattern):
        keep(reader, file.read_bytes())
for sample in FIXTURES.glob("formats/1/link-*.txt"):
    keep("text", sample.read_bytes())
    keep("link", kind_and_payload(sample.read_text().strip()))
keep("text", b'<a href="data:application/x-warlog;base64,iXdhcmxvZwoB">')
ROOM = dict(line.split() for line in (FIXTURES / "formats/1/room.txt").read_text().splitlines())
for label in ["request.first", "request.full", "request.unsigned", "reply.news", "reply.out-of-step"]:
    keep(label.split(".")[0], bytes.fromhex(ROOM[label]))
BUNDLE = (FIXTURES / "formats/1/armada/campaign.wlb").read_bytes()
keep("reply", bytes.fromhex(ROOM["reply.news"]) + b"\xfb" + len(BUNDLE).to_bytes(2, "little") + BUNDLE)
keep("ticket", b"http://192.0.2.1/#invitation-" + ROOM["ticket"].encode())
