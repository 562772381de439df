"""Takes random steps in a real letod and in a plain model, and checks after each that the promises hold."""
import argparse
import contextlib
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

import guesses  # noqa: F401 (it registers operations)
import lists  # noqa: F401
import open_api  # noqa: F401
import policy  # noqa: F401
from letod import Fault, Letod
from operations import OPERATIONS, rules_of
from restoring import Backup
from roles import ADMIN
from trial import NothingToDo, Tally, Trial
from world import APPS, ENVS, GROUP, NEEDS_APPROVAL


def prepare(server: Letod) -> None:
    """Each app has a namespace that no step touches, so that the app and its rules last."""
    server.await_start()
    server.add_users()
    server.add_group(GROUP, [ADMIN])
    sets = [{"address": f"{app}/{env}", "action": "create", "entries": []} for app in APPS for env in ENVS]
    server.ok(ADMIN, "POST", "/changes", {"letoplan": 1, "id": "first", "namespaces": sets})
    server.ok(ADMIN, "POST", "/approval-rules", {"scope": f"*/{NEEDS_APPROVAL}"})
    for app in APPS:
        server.ok(ADMIN, "PUT", f"/apps/{app}/rules", {"base": [], "rules": rules_of(app, frozenset())})


def play(trial: Trial, operations: int, keep_going: bool) -> None:
    backup, backup_at = None, operations // 2
    while operations > 0 and (keep_going or not trial.faults):
        if not backup and operations <= backup_at:
            backup = Backup(trial)
        operation = trial.random.choices(list(OPERATIONS), list(OPERATIONS.values()))[0]
        version, steps = trial.world.version, len(trial.steps)
        with contextlib.suppress(NothingToDo):
            operation(trial)
        if len(trial.steps) == steps:
            continue
        operations -= 1
        trial.tally.operations[operation.__name__] += 1
        # What has been released has been checked already.
        if trial.world.version == version:
            trial.check()
    trial.server.letoctl("check")
    if backup and not trial.faults:
        backup.restore(trial)


def run_seed(seed: int, options: argparse.Namespace, tally: Tally) -> set[str]:
    """Returns the promises that were broken."""
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Letod(options.programs, Path(folder))) as server:
        prepare(server)
        trial = Trial(server, seed, tally)
        try:
            play(trial, options.operations, options.keep_going)
        except Fault as fault:
            trial.fault(fault.promise, str(fault))
        except Exception as error:
            trial.fault("running", repr(error))
            raise
        finally:
            if trial.faults:
                print(f"Seed {seed} fails:", *(f"{n:4} {step}" for n, step in enumerate(trial.steps, 1)),
                      *(f"BROKEN {promise} (seed {seed}) {detail}" for promise, detail in trial.faults), sep="\n")
        return {promise for promise, _ in trial.faults}


def main() -> int:
    is_long = bool(os.environ.get("LETO_TEST_SLOW"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default="build/release/bin", help="the folder of letod and letoctl")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--seeds", type=int, default=60 if is_long else 4)
    parser.add_argument("--operations", type=int, default=120, help="for each seed")
    parser.add_argument("--keep-going", action="store_true", help="go on after a fault while the model can follow")
    options = parser.parse_args()

    tally, broken = Tally(), Counter[str]()
    for seed in range(options.seed, options.seed + options.seeds):
        broken.update(run_seed(seed, options, tally))
    for name, counts in vars(tally).items():
        print(f"{name.capitalize()}: {dict(counts.most_common())}")
    print(f"Broken promises, by the number of seeds: {dict(broken)}")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
