// Catch2 3 has its main() in a library.
#if REWRIGHT_CATCH_VERSION < 3
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#endif
