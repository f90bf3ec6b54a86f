import os
import subprocess
import sys


def test_telemetry_is_off_before_onnx_runtime_loads():
    program = """
import os, sys, underlay
print(os.environ["ORT_DISABLE_TELEMETRY"], "onnxruntime" in sys.modules)
"""
    environment = {name: value for name, value in os.environ.items() if "ORT_" not in name}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.split() == ["1", "False"]
