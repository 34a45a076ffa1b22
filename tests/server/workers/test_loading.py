import os
import subprocess
import sys

WORKER = """
import os
from fivehundred_server.workers.loading import load

def double(number):
    return 2 * number

def warm_up():
    global compiled
    from fivehundred.bots.numba_cache import jit
    (compiled := jit(double))(1)

pipes = os.dup(0), os.dup(1)
os.dup2(2, 1)
load(warm_up, pipes)
os.write(pipes[1], f"{os.getpid()} {len(compiled.stats.cache_misses)} {compiled(int(input()))}".encode())
"""


def test_a_worker_that_compiles_starts_afresh_from_the_cache_with_its_id_and_its_pipes(tmp_path):
    (script := tmp_path / "worker.py").write_text(WORKER)
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cold"), "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, script], env=env, text=True, **pipes) as worker:
        pid, compiled_here, answer = worker.communicate("21")[0].split()
    assert (int(pid), compiled_here, answer) == (worker.pid, "0", "42")
