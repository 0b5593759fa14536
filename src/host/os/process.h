// What differs between systems about the process and its terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace deltalab::os {

// For main alone: readies the standard streams, and catches Ctrl-C. Returns the words after the
// program's name, in UTF-8 and with wildcards expanded.
std::vector<std::string> start_program(int count, char** words);

// Work should stop at its next poll. Code that cannot poll, such as a library reading a huge file,
// is cut off kGraceMilliseconds later, which is safe because results are renamed into place.
bool is_interrupted();
inline constexpr int kGraceMilliseconds = 800;
inline constexpr int kInterruptedStatus = 130;

// In columns; 0 if the descriptor is no terminal.
size_t terminal_width(int descriptor);
// A message that cannot be delivered, to a full disk or a reader who has left, must not stop work.
void print_to_standard_error(std::string_view text);

// The limit of `ulimit -v`, or infinity. A front end makes this the core's memory_allowance.
double address_space_limit();

}  // namespace deltalab::os
