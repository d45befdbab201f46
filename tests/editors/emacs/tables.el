;;; tables.el --- Tables in a real Emacs  -*- lexical-binding: t; -*-

;;; Commentary:

;; Each step builds on the one before.

;;; Code:

(require 'driver)

(defun test-shows (pattern)
  "Check that this buffer is a table that matches PATTERN."
  (cl-assert (and (eq major-mode 'opengdd-table-mode) (string-match-p pattern (buffer-string)))
             nil "The buffer holds %S" (buffer-string)))

(global-opengdd-mode)

(test-step "a citation's table is the default"
  (test-open "03-content.md")
  (test-go-to "bakery")
  (cl-letf (((symbol-function 'completing-read) (lambda (&rest arguments) (nth 6 arguments))))
    (call-interactively #'opengdd-show-table))
  (test-shows "\\`id +height\n")
  (test-shows "^bakery +3$"))

(test-step "RET opens a row's file, and g shows what was typed there"
  (test-go-to "bakery")
  (call-interactively (key-binding (kbd "RET")))
  (cl-assert (equal buffer-file-name (expand-file-name "collections/roofs/bakery.json" test-root)))
  (test-wait-for (eglot-managed-p))
  (test-replace "3" "45")
  (pop-to-buffer "*OpenGDD: roofs*")
  (call-interactively (key-binding "g"))
  (test-shows "^bakery +45$"))

(test-step "the numbers are a table"
  (test-visit "03-content.md")
  (opengdd-show-table "tuning")
  (test-shows "^dash\\.speed +12 "))

(test-step "a wrong name is told the right ones"
  (test-visit "03-content.md")
  (cl-assert (condition-case refusal (ignore (opengdd-show-table "rofs"))
               (user-error (string-search "roofs" (cadr refusal))))))

;;; tables.el ends here
