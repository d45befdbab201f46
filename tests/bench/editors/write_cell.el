;;; write_cell.el --- Times writing one changed cell  -*- lexical-binding: t; -*-

;;; Commentary:

;; Prints the seconds of each write, with its redraw.  The package is the working folder.

;;; Code:

(require 'benchmark)
(require 'opengdd)

(global-opengdd-mode)
(find-file "tuning.json")
(while (not (opengdd--server))
  (run-hooks 'post-command-hook)
  (accept-process-output nil 0.1))
(opengdd-show-table "wares")

(dotimes (run 15)
  ;; Lets what follows the last write come to rest.
  (sleep-for 0.3)
  (goto-char (point-min))
  (forward-line 2499)
  (re-search-forward "| *[0-9]+ |")
  (replace-match (format "| %d |" (+ 11 run)))
  (princ (format "%s\n" (benchmark-elapse (opengdd-view-write))))
  (cl-assert (looking-at (format ".* %d$" (+ 22 (* 2 run))))))

;;; write_cell.el ends here
