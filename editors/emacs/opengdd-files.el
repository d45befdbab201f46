;;; opengdd-files.el --- Import into a design, and export from it  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; The server neither reads a sheet nor writes an export, so this does.

;;; Code:

(require 'opengdd-view)

(defvar opengdd-server-command)

(defun opengdd--transfer (action file argument &optional force)
  "Take ACTION on FILE, with ARGUMENT.  With FORCE, it may replace any file."
  (setq file (expand-file-name file))
  (opengdd--act action :file (file-local-name file) :argument argument :isForced (and force t)
                :bytes (and (file-regular-p file) (base64-encode-string (opengdd--file-bytes file) t))))

;;;###autoload
(defun opengdd-import (file &optional table)
  "Show what importing the sheet or workbook FILE would do.
Saving that view imports it.  With a prefix argument, ask for the TABLE
to import into, which otherwise follows from the file."
  (interactive (list (read-file-name "Import: " nil nil t) (and current-prefix-arg (opengdd--read "table" "Into"))))
  (opengdd--transfer "import" file table))

(defun opengdd-import-prune ()
  "Toggle whether this import deletes the rows that its sheet does not have."
  (interactive nil opengdd-import-mode)
  (opengdd--act "prune"))

(defvar opengdd-import-mode-map
  (opengdd--keymap opengdd--reading-map "P" #'opengdd-import-prune "u" #'opengdd-undo))

(define-derived-mode opengdd-import-mode opengdd-view-mode "OpenGDD import"
  "Preview an import.

\\{opengdd-import-mode-map}"
  :interactive nil
  (visual-line-mode))

(defun opengdd--read-export (label)
  "Read the arguments of an export, with the prompt LABEL."
  (list (read-file-name label)
        (and current-prefix-arg (opengdd--read "export" "A table, or NAME=NUMBER"))
        (equal current-prefix-arg '(16))))

;;;###autoload
(defun opengdd-export (file &optional argument force)
  "Export to FILE a table, code or the page, by its ending.
With a prefix argument, ask for an ARGUMENT: a table's name, or for code
the numbers to choose, as in \"dash.speed=14\".  With two, FORCE it over
a file that somebody else wrote."
  (interactive (opengdd--read-export "Export to: "))
  (opengdd--transfer "export" file argument force))

(cl-defstruct (opengdd--export (:constructor opengdd--export) (:copier nil))
  "A file that is kept current."
  file
  (buffer nil :documentation "A hidden one, that follows the design.")
  (command nil :documentation "The arguments that export the saved files.")
  (unsaved nil :documentation "Non-nil once the file has held unsaved numbers.")
  (problem nil :documentation "Why it is held back."))

(defvar opengdd--live-export nil
  "The `opengdd--export' that is under way.")

(defun opengdd--note-export (export outcome)
  "Note in EXPORT that OUTCOME has been written."
  (setf (opengdd--export-command export) (append (plist-get outcome :command) nil)
        (opengdd--export-problem export) nil)
  (when (seq-some #'buffer-modified-p (opengdd--package-buffers))
    (setf (opengdd--export-unsaved export) t)))

(defun opengdd--follow-in-export (export argument)
  "Ask for EXPORT again, with ARGUMENT.  See `opengdd--follower'."
  `(:opengdd/viewAction
    (:action "export-code" :file ,(file-local-name (opengdd--export-file export)) :argument ,argument)
    ,(lambda (outcome refusal)
       (condition-case problem
           (progn (unless outcome (user-error "%s" (or refusal "The package is gone")))
                  (opengdd--write-export (opengdd--export-file export) (plist-get outcome :contents))
                  (opengdd--note-export export outcome))
         (error (unless (opengdd--export-problem export) (message "%s" (error-message-string problem)))
                (setf (opengdd--export-problem export) problem))))))

(defun opengdd--keep-export-current ()
  "Let the live export follow the design."
  (with-current-buffer (opengdd--export-buffer opengdd--live-export) (opengdd--catch-up)))

(defun opengdd-stop-live-export ()
  "Stop keeping a file current, and take unsaved numbers out of it."
  (interactive)
  (remove-hook 'opengdd-changed-hook #'opengdd--keep-export-current)
  (when-let* ((export opengdd--live-export))
    (setq opengdd--live-export nil)
    (with-current-buffer (opengdd--export-buffer export)
      (when (and (opengdd--export-unsaved export)
                 (/= 0 (apply #'process-file (car opengdd-server-command) nil t nil (opengdd--export-command export))))
        (message "The export still holds unsaved numbers.  %s" (buffer-string)))
      (kill-buffer))))

;;;###autoload
(defun opengdd-live-export (file &optional argument force)
  "Keep the code in FILE current, with unsaved numbers and the chosen answers.
`opengdd-stop-live-export' ends that.  See `opengdd-export' for ARGUMENT
and FORCE."
  (interactive (opengdd--read-export "Keep current: "))
  (opengdd-stop-live-export)
  (let ((export (opengdd--export :file (expand-file-name file)))
        (root opengdd--root))
    (opengdd--note-export export (opengdd--transfer "export-code" file argument force))
    (with-current-buffer (setf (opengdd--export-buffer export) (generate-new-buffer " *OpenGDD live export*"))
      (setq opengdd--root root
            opengdd--follower (lambda () (opengdd--follow-in-export export argument))))
    (setq opengdd--live-export export))
  (add-hook 'opengdd-changed-hook #'opengdd--keep-export-current)
  (add-hook 'kill-emacs-hook #'opengdd-stop-live-export))

(provide 'opengdd-files)
;;; opengdd-files.el ends here
