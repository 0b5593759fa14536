\name{deltalab-package}
\alias{deltalab-package}
\alias{deltalab}
\docType{package}
\title{Psychology Experiments on Simulated Participants}
\description{
Simulates picture naming, infant habituation and tlearn networks, by calling the program that
\code{\link{deltalab_program}} finds.

\code{\link{init}} writes an experiment, \code{\link{run}} runs it, \code{\link{design}} chooses
stimuli, \code{\link{fit}} fits people's data, and \code{\link{replicate}} checks the papers. They
take \link[=deltalab-keys]{keys and data frames}, and return \link[=deltalab-result]{results}.
}
