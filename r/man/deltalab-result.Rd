\name{deltalab-result}
\alias{deltalab-result}
\alias{print.deltalab_result}
\alias{summary.deltalab_result}
\alias{summary.deltalab_fit}
\alias{summary.deltalab_replication}
\alias{as.data.frame.deltalab_result}
\title{Results}
\description{
What \code{\link{run}}, \code{\link{design}}, \code{\link{fit}} and \code{\link{replicate}} return:
a list with a plain data frame for each CSV file of the command. It is all in memory, so
\code{saveRDS} keeps everything but the report.
}
\usage{
\method{print}{deltalab_result}(x, ...)
\method{summary}{deltalab_result}(object, ...)
\method{as.data.frame}{deltalab_result}(x, ...)
}
\arguments{
\item{x, object}{A result.}
\item{\dots}{Not used.}
}
\details{
Beside its tables, a result has:
\describe{
\item{\code{findings}}{the sentences that the command prints.}
\item{\code{notes}, \code{warnings}}{what it said along the way.}
\item{\code{methods}}{a paragraph for your paper, with references.}
\item{\code{report}}{the file of its charts, for \code{\link[utils]{browseURL}}.}
\item{\code{record}}{\file{run.json} or \file{design.json} as a list, with the \code{seed}.}
\item{\code{folder}}{where it is kept, if you gave one.}
}
A replication has \code{methods} and \code{record} only in its \code{experiments}.

Each swept key is a column of every table. With phases, the table \code{summary} has only the last,
and \code{phases} has all. A measure's columns \code{_lower} and \code{_upper} are a 95\% interval.
In a run it shows the simulation's precision, and not how people differ.

Words and other names are text, even \code{"NA"} or \code{"007"}, and so are a fit's participants.
Numbers are rounded as in the files, mostly to seven digits.
}
\value{
\code{print} shows the findings and warnings.

\code{summary} returns a data frame. For a run or a design, it has a row for each measure at each
sweep point and phase. For a fit it has the estimates, and for a replication each study's verdicts.

\code{as.data.frame} returns the trials, a design's lists, or a replication's claims.
}
\seealso{\code{\link{plot.deltalab_run}}}
\examples{
if (!is.null(deltalab_program(required = FALSE))) {
  result <- run(vocabulary.grid = list(rows = 3, columns = 3), participants = 10, seed = 1)
  cat(result$methods)
  subset(summary(result), measure == "interference")
}
}
