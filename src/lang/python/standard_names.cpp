#include "lang/python/standard_names.h"

#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

constexpr std::string_view built_in_classes =
    "ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup "
    "BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError "
    "ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError "
    "DeprecationWarning EOFError EncodingWarning EnvironmentError Exception ExceptionGroup "
    "FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError "
    "ImportError ImportWarning IndentationError IndexError InterruptedError IsADirectoryError "
    "KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError "
    "NotADirectoryError NotImplementedError OSError OverflowError PendingDeprecationWarning "
    "PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError "
    "ResourceWarning RuntimeError RuntimeWarning StandardError StopAsyncIteration StopIteration "
    "SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError TypeError "
    "UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError "
    "UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError basestring bool "
    "bytearray bytes classmethod complex dict enumerate filter float frozenset int list long map "
    "memoryview object property range reversed set slice staticmethod str super tuple type "
    "unicode xrange zip";

constexpr std::string_view other_built_ins =
    "Ellipsis NotImplemented __debug__ __import__ abs aiter all anext any ascii bin breakpoint "
    "callable chr compile copyright credits delattr dir divmod eval exec execfile exit format "
    "getattr globals hasattr hash help hex id input isinstance issubclass iter len license locals "
    "max min next oct open ord pow print quit raw_input repr round setattr sorted sum unichr vars";

constexpr std::string_view standard_modules =
    "BaseHTTPServer ConfigParser Cookie HTMLParser Queue SimpleHTTPServer SocketServer StringIO "
    "Tkinter __builtin__ __future__ __main__ _abc _aix_support _android_support _ast _asyncio "
    "_bisect _blake2 _bootsubprocess _bz2 _codecs _codecs_cn _codecs_hk _codecs_iso2022 "
    "_codecs_jp _codecs_kr _codecs_tw _collections _collections_abc _colorize _compat_pickle "
    "_compression _contextvars _crypt _csv _ctypes _curses _curses_panel _datetime _dbm _decimal "
    "_elementtree _frozen_importlib _frozen_importlib_external _functools _gdbm _hashlib _heapq "
    "_imp _interpchannels _interpqueues _interpreters _io _ios_support _json _locale _lsprof "
    "_lzma _markupbase _md5 _msi _multibytecodec _multiprocessing _opcode _opcode_metadata "
    "_operator _osx_support _overlapped _pickle _posixshmem _posixsubprocess _py_abc _pydatetime "
    "_pydecimal _pyio _pylong _pyrepl _queue _random _scproxy _sha1 _sha2 _sha256 _sha3 _sha512 "
    "_signal _sitebuiltins _socket _sqlite3 _sre _ssl _stat _statistics _string _strptime _struct "
    "_suggestions _symtable _sysconfig _thread _threading_local _tkinter _tokenize _tracemalloc "
    "_typing _uuid _warnings _weakref _weakrefset _winapi _wmi _zoneinfo abc aifc annotationlib "
    "antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii "
    "binhex bisect builtins bz2 cPickle cProfile cStringIO calendar cgi cgitb chunk cmath cmd "
    "code codecs codeop collections colorsys commands compileall compression concurrent "
    "configparser contextlib contextvars cookielib copy copy_reg copyreg crypt csv ctypes curses "
    "dataclasses datetime dbm decimal difflib dis distutils doctest dummy_threading email "
    "encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch formatter "
    "fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip "
    "hashlib heapq hmac html http httplib idlelib imaplib imghdr imp importlib inspect io "
    "ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap "
    "marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt "
    "ntpath nturl2path numbers opcode operator optparse os ossaudiodev parser pathlib pdb pickle "
    "pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty "
    "pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib "
    "resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site "
    "smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse "
    "ssl stat statistics string stringprep struct subprocess sunau symbol symtable sys sysconfig "
    "syslog tabnanny tarfile telnetlib tempfile termios test textwrap this thread threading time "
    "timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo "
    "types typing unicodedata unittest urllib urllib2 urlparse uu uuid venv warnings wave weakref "
    "webbrowser winreg winsound wsgiref xdrlib xml xmlrpc xmlrpclib zipapp zipfile zipimport zlib "
    "zoneinfo";

}  // namespace

bool is_built_in(std::string_view name) {
  return is_built_in_class(name) || is_among(name, other_built_ins);
}

bool is_built_in_class(std::string_view name) { return is_among(name, built_in_classes); }

bool is_standard_module(std::string_view name) { return is_among(name, standard_modules); }

bool is_module_attribute(std::string_view name) {
  return is_among(name,
                  "__builtins__ __cached__ __dict__ __doc__ __file__ __loader__ __name__ "
                  "__package__ __path__ __spec__");
}

}  // namespace rewright::lang::python
