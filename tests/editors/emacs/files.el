;;; files.el --- Several files at once in a real Emacs  -*- lexical-binding: t; -*-

;;; Commentary:

;; What one file shows while another changes, and edits to files that are not
;; open.  Each step builds on the one before.

;;; Code:

(require 'driver)

(defun test-error-says (text)
  "Wait until this buffer shows an error that says TEXT."
  (test-wait-for (when-let* ((found (test-diagnostic 'eglot-error)))
                   (string-search text (flymake-diagnostic-text found)))))

(test-write "03-content.md" "# Roofs\n\nA roof is `roof.pitch` steep.\n" 'utf-8-unix)
(test-write "04-presentation.md" "# Look\n\nA trail lasts `dash.trail` and `dash.glow`.\n" 'utf-8-unix)
(test-write "tuning.json" (test-on-disk "tuning.json") 'utf-8-dos)
(global-opengdd-mode)

(test-step "every file shows its errors, whichever was opened first"
  (test-open "03-content.md")
  (test-error-says "roof.pitch")
  (test-open "04-presentation.md")
  (test-error-says "dash."))

(test-step "a file shows its errors again when it is reopened or reverted"
  (kill-buffer)
  (test-open "04-presentation.md")
  (test-error-says "dash.")
  (revert-buffer t t)
  (test-open "04-presentation.md")
  (test-error-says "dash."))

(test-step "a fix keeps Windows line endings, in a file that is closed and then open"
  (cl-assert (not (get-buffer "tuning.json")))
  (dolist (name '("dash.trail" "dash.glow"))
    (test-open "04-presentation.md")
    (test-go-to name)
    (test-code-action (format "Create missing value `%s`" name))
    (test-selects "tuning.json" "0")
    (with-current-buffer "tuning.json" (save-buffer))
    (cl-assert (not (string-match-p "\r[^\n]\\|[^\r]\n" (test-on-disk "tuning.json"))))))

(test-step "inline values follow tuning.json, each time that it changes"
  (test-open "02-mechanics.md")
  (test-wait-for (equal (test-value-after "dash.speed") "12"))
  (pcase-dolist (`(,old ,new) '(("12" "14") ("14" "16")))
    (test-open "tuning.json")
    (test-replace old new)
    (test-open "02-mechanics.md")
    (test-wait-for (equal (test-value-after "dash.speed") new))))

(test-step "a hidden buffer follows its file, unless it has unsaved changes"
  (test-open "tuning.json")
  (save-buffer)
  (test-open "03-content.md")
  (test-append "Unsaved words.")
  (test-open "04-presentation.md")
  (test-append "It costs `dash.toll`.")
  (test-error-says "dash.toll")
  (test-write "03-content.md" "# Roofs\n" 'utf-8-unix)
  (let ((tuning (test-on-disk "tuning.json")))
    (pcase-dolist (`(,key ,error) '(("dash.toll" nil) ("dash.fee" t)))
      (call-process "sh" nil nil nil "-c" "printf %s \"$0\" >new && mv new tuning.json"
                    (string-replace "\"dash.glow\"" (format "\"%s\": 3, \"dash.glow\"" key) tuning))
      (test-wait-for (test-holds "tuning.json" key))
      (test-wait-for (eq (and (test-diagnostic 'eglot-error) t) error))))
  (cl-assert (not (buffer-modified-p (get-buffer "tuning.json"))))
  (cl-assert (test-holds "03-content.md" "Unsaved words.")))

(test-step "an untouched buffer does not stand in for its deleted file, even after a restart"
  (test-open "collections/roofs/bakery.json")
  (delete-file buffer-file-name)
  (test-open "01-overview.md")
  (test-append "See `collections.roofs.bakery`.")
  (test-error-says "bakery")
  (eglot-reconnect (eglot-current-server))
  (test-open "collections/roofs/bakery.json")
  (test-open "01-overview.md")
  (test-wait-for (seq-empty-p (jsonrpc-request (eglot-current-server) :workspace/symbol
                                               '(:query "collections.roofs.bakery"))))
  (test-error-says "bakery")
  (with-current-buffer "bakery.json" (insert " "))
  (test-wait-for (not (test-diagnostic 'eglot-error))))

(test-stop-server)

;;; files.el ends here
