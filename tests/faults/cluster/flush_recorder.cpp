// Preloaded into a server. Whenever that flushes a file, this keeps a copy in the folder LETO_FLUSHED: what a disk
// would still hold if the power failed. power.py puts the copies back.

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

int keepCopy(int file)
{
    struct stat status {};
    const char *folder = std::getenv("LETO_FLUSHED");
    if (!folder || fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    // Where a file system uses an inode's number again, its generation tells the files apart.
    long generation = 0;
    ioctl(file, FS_IOC_GETVERSION, &generation);
    const std::string name =
        std::string(folder) + '/' + std::to_string(status.st_ino) + '-' + std::to_string(generation);
    // Or an earlier state could replace a later one.
    const int lock = open(folder, O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    // Closing a second descriptor would drop the process's locks on the file, so that is left to those it cannot read.
    const bool isReadable = (fcntl(file, F_GETFL) & O_ACCMODE) != O_WRONLY;
    const int source =
        isReadable ? file : open(("/proc/self/fd/" + std::to_string(file)).c_str(), O_RDONLY | O_CLOEXEC);
    const int copy = open((name + ".new").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    off_t offset = 0;
    ssize_t sent = 1;
    while (sent > 0)
        sent = sendfile(copy, source, &offset, 1 << 30);
    close(copy);
    if (!isReadable)
        close(source);
    const int result = sent == 0 ? std::rename((name + ".new").c_str(), name.c_str()) : -1;
    close(lock);
    return result;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" int fsync(int file)
{
    return keepCopy(file);
}

extern "C" int fdatasync(int file)
{
    return keepCopy(file);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
