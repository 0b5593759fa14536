\name{deltalab_program}
\alias{deltalab_program}
\title{Find the Program}
\description{
The simulations are done by the program \command{deltalab}, which is not part of this package.
}
\usage{
deltalab_program(required = TRUE)
}
\arguments{
\item{required}{Whether it is an error to find none. The error says how to get it.}
}
\details{
It is looked for in this order:
\enumerate{
\item the option \code{deltalab.program}, which names the program or its folder;
\item the environment variable \env{DELTALAB_PROGRAM}, likewise;
\item the \env{PATH};
\item folders where pip and people put programs, such as \file{~/.local/bin}.
}
If the option or the variable is set, no other place is tried.

A release has one self-contained program for each system. Unpack the archive whose name ends in
\file{windows-x64.zip}, \file{macos-arm64.tar.gz}, \file{macos-x64.tar.gz},
\file{linux-x64.tar.gz} or \file{linux-arm64.tar.gz}, and put
\code{options(deltalab.program = "path/to/that/folder")} into your \file{.Rprofile}. The program
also comes with the Python wheel. \file{docs/install.md} in deltalab's source has the details.
}
\value{The program's path, or \code{NULL}.}
\examples{
deltalab_program(required = FALSE)
}
