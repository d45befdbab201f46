"""The WebAssembly program and the native one honor each other's lock and journal."""

import signal

from tests.harness.package_case import SERVER
from tests.protocol import test_writes
from tests.wasm.test_same_results import NATIVE


class SharedLock(test_writes.WritingCase):
    def test_imports_at_once_do_not_mix(self):
        self.assert_one_after_the_other(SERVER, NATIVE)

    def test_each_makes_whole_what_the_other_left(self):
        for killed, following in ((NATIVE, SERVER), (SERVER, NATIVE)):
            self.write_foes()
            self.interrupt_import(2, signal.SIGKILL, killed)
            self.assertNotEqual(self.report(program=following)["verdict"], "FAIL")
            self.assert_whole(1, 2)
