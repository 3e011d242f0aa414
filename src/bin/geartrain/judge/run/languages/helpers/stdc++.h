// Stands in for GCC's header of every header, which libc++ does not have.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <forward_list>
#include <fstream>
#include <functional>
#include <initializer_list>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

// These headers take half of the time to compile, and few solutions need them.
#ifndef GEARTRAIN_FEWER_HEADERS
#include <chrono>
#include <complex>
#include <random>
#include <regex>
#include <valarray>
#endif

// GCC 6 takes the flag for C++17, but has none of these.
#if __cplusplus >= 201703L
#include <string_view>
#ifndef GEARTRAIN_FEWER_HEADERS
#include <optional>
#include <variant>
#endif
#endif

#if __cplusplus >= 202002L
#include <bit>
#include <numbers>
#include <ranges>
#include <span>
#endif
