"""A backup in the middle of a run, and its restore at the end."""
import tempfile
from pathlib import Path

from trial import Trial
from world import World


class Backup:
    def __init__(self, trial: Trial) -> None:
        # Not beside the store, where every file is searched for what has become secret since.
        self._folder = tempfile.TemporaryDirectory()
        self._path = str(Path(self._folder.name) / "earlier.letobackup")
        self._world = trial.world
        trial.log("a backup is made")
        trial.server.letoctl("backup", self._path)

    def restore(self, trial: Trial) -> None:
        """The model does not follow which keys come back sealed, so no step can come after this."""
        proposals = [each["id"] for each in trial.catalog()["proposals"]]
        trial.log("the backup is restored")
        trial.server.letoctl("restore", self._path, "--replace")
        self._folder.cleanup()
        public = {name: app for name, app in self._world.owners.items() if trial.world.owners.get(name) == app}
        trial.world = World(self._world.namespaces, public, trial.world.rules)
        trial.check_served()
        if [each["id"] for each in trial.catalog()["proposals"]] != proposals:
            trial.fault("held", f"the open proposals are no longer {proposals}")
        trial.server.letoctl("check")
