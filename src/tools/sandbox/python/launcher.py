"""The `python3` command: reads its options, runs the program as `__main__`, and ends as CPython does."""

import ast
import atexit
import builtins
import contextlib
import gc
import io
import json
import linecache
import os
import runpy
import sys
import traceback
import types

import browser_limits

# Compiling these takes longer than most scripts run, so it is done once, before the snapshot.
COMMON_MODULES = "argparse csv dataclasses datetime logging pathlib random shutil textwrap typing".split()


def prepare():
    for name in COMMON_MODULES:
        __import__(name)
    sys.modules["argparse"].ArgumentParser().format_help()


class PackageFinder:
    """Comes last in `sys.meta_path`, and asks for a missing package if Pyodide distributes it."""

    def __init__(self, providers, refused, request):
        self.providers, self.refused, self.request = providers, refused, request

    def find_spec(self, name, path=None, target=None):
        frame = sys._getframe(1)
        while frame.f_back and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        importer = frame.f_code.co_filename
        # Libraries probe for optional packages, which is no reason to download them.
        if self.can_ask_for(name) and "/site-packages/" not in importer:
            names = [name, *filter(self.is_missing, top_level_imports(importer))]
            self.request(" ".join({self.providers[name]: None for name in names}))

    def can_ask_for(self, name):
        return name in self.providers and self.providers[name] not in self.refused

    def is_missing(self, name):
        others = [finder for finder in sys.meta_path if finder is not self]
        return self.can_ask_for(name) and not any(finder.find_spec(name, None) for finder in others)

    def explain(self, name):
        package = self.providers.get(name)
        if package in self.refused:
            return f"{package} was not installed. {self.refused[package]}"
        if package:
            return f"Import {name} in the script itself, and {package} can be downloaded."
        return f"{name} is not here. In a browser, Python has most of its standard library and the packages that Pyodide distributes."


def top_level_imports(filename):
    """Lets one question cover all that a file is about to import."""
    with contextlib.suppress(SyntaxError):
        for node in ast.parse("".join(linecache.getlines(filename))).body:
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield node.module.partition(".")[0]


def fail(message):
    print(f"python3: {message}", file=sys.stderr)
    sys.exit(2)


def read_options(args):
    """Returns how the program is given (`-c`, `-m`, `-` or a path) and the words after that."""
    while args and args[0].startswith("-") and args[0] != "-":
        option = args.pop(0)
        if option in ("-V", "--version"):
            print("Python", sys.version.split()[0])
            sys.exit()
        letters = option[1:].lstrip("bBEIOPqsSu")
        if letters[:1] in ("c", "m", "W", "X"):
            if not letters[1:] and not args:
                fail(f"argument expected for the -{letters} option")
            value = letters[1:] or args.pop(0)
            if letters[0] in "cm":
                return f"-{letters[0]}", [value, *args]
        elif letters:
            fail(f"unknown option {option}")
    return (args[0], args[1:]) if args else ("-", [])


def import_first_from(folder):
    """A script's own `random.py` must win over the one that was imported ahead of time."""
    sys.path[:1] = [folder, *filter(None, os.environ.get("PYTHONPATH", "").split(":"))]
    sys.path_importer_cache.clear()
    for name in list(sys.modules):
        top = name.partition(".")[0]
        if top not in sys.builtin_module_names and top != "__main__" and os.path.isfile(os.path.join(folder, f"{top}.py")):
            del sys.modules[name]


def run_program(args, main):
    kind, rest = read_options(args)
    if kind == "-m":
        import_first_from(os.getcwd())
        sys.argv = ["-m", *rest[1:]]
        return runpy._run_module_as_main(rest[0])
    if kind in ("-c", "-"):
        import_first_from("")
        filename = "<string>" if kind == "-c" else "<stdin>"
        source = rest.pop(0) if kind == "-c" else sys.stdin.read()
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        sys.argv = [kind, *rest]
    else:
        filename = os.path.abspath(kind)
        sys.argv = [kind, *rest]
        if os.path.isdir(filename):
            import_first_from(filename)
            del sys.modules["__main__"]
            return runpy.run_path(filename, run_name="__main__")
        try:
            with open(filename, "rb") as file:
                source = file.read()
        except OSError as error:
            fail(f"can't open file {filename!r}: [Errno {error.errno}] {error.strerror}")
        import_first_from(os.path.dirname(filename))
        main.__file__ = filename
    exec(compile(source, filename, "exec"), vars(main))


def exit_code_of(program, finder):
    try:
        program()
        return 0
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return int(stop.code or 0)
        print(stop.code, file=sys.stderr)
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals is globals():
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        if isinstance(error, ModuleNotFoundError) and error.name:
            print("sandbox:", finder.explain(error.name.partition(".")[0]), file=sys.stderr)
    return 1


def shut_down(main):
    """CPython flushes files that were never closed, and scripts rely on it."""
    atexit._run_exitfuncs()
    for name in reversed(list(vars(main))):
        if not isinstance(vars(main)[name], (types.ModuleType, type, types.FunctionType)):
            vars(main)[name] = None
    for stream in gc.get_objects():
        if isinstance(stream, (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            with contextlib.suppress(OSError, ValueError):
                stream.flush()


def launch(description, exit_process, request_packages):
    job = json.loads(description)
    browser_limits.apply()
    os.environ.clear()
    os.environ.update(job["env"])
    os.chdir(job["cwd"])
    os._exit = exit_process
    sys.modules["random"].seed()
    sys.dont_write_bytecode = True
    sys.executable = "/usr/bin/python3"
    sys.excepthook = traceback.print_exception
    sys.stdout.reconfigure(line_buffering=True)
    finder = PackageFinder(job["providers"], job["refused"], request_packages)
    sys.meta_path.append(finder)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__builtins__ = builtins
    exit_code = exit_code_of(lambda: run_program(job["args"], main), finder)
    shut_down(main)
    exit_process(exit_code)
