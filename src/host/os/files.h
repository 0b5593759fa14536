// What differs between systems about files. Paths become strings as UTF-8 on all of them.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <system_error>

namespace deltalab::os {

using Path = std::filesystem::path;

// As bytes. Null on failure, with errno set.
std::FILE* open_to_read(const Path& file);
// A descriptor that adds to the first `kept` bytes of the file. -1 on failure, with errno set.
int open_to_append(const Path& file, uint64_t kept);

// With links followed, as far as it exists.
Path resolved(const Path& path, std::error_code& failure);

// Why this process may not write the file, or make files in the folder; false if it may.
std::error_code write_refusal(const Path& path);
// Whether another program holds the file so that it cannot be replaced, as Excel does on Windows.
bool is_held_open(const Path& file);

// Replaces a file, and throws std::system_error.
void rename(const Path& from, const Path& to);
// Does nothing to a folder that holds anything, or to a file.
bool remove_if_empty(const Path& folder);
// Not so for a mount point, or if its parent is write-protected.
bool can_rename_from_beside(const Path& folder);
// Gives `to` the group and mode of `from`, if both exist and as far as the system allows.
void copy_permissions(const Path& from, const Path& to);

// A descriptor that keeps other processes from locking the file until it is closed or this process
// dies. Its owner may delete the file. -1 on failure, with errno set: EWOULDBLOCK if it is taken.
int lock(const Path& file);

}  // namespace deltalab::os
