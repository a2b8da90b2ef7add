from scenes.sweep import local


class Idle:
    """Stands for a process, without the cost of starting one."""

    def __init__(self):
        self.number, self.pipe = None, self

    def give(self, number, _):
        self.number = number

    def take(self):
        return self.number, "done"

    def stop(self):
        pass


def test_more_jobs_than_windows_can_wait_on_at_once_all_finish(monkeypatch):
    left = list(range(130))

    def wait(pipes, timeout=None):
        """The last to start is the first to finish."""
        assert len(pipes) <= 61
        return [pipe for pipe in pipes if pipe.number == left[-1]]

    monkeypatch.setattr(local, "_JobProcess", Idle)
    monkeypatch.setattr(local, "wait", wait)
    for number, _ in local.run_locally(dict.fromkeys(left), 256):
        assert number == left.pop()
    assert not left
