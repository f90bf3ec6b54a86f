"""Which voice of a file is the sung one."""
