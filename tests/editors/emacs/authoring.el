;;; authoring.el --- opengdd.el in a real Emacs  -*- lexical-binding: t; -*-

;;; Commentary:

;; One sitting with the example package, which is the working folder.  Each
;; step builds on the one before.

;;; Code:

(require 'checkdoc)
(require 'opengdd)

;;;; Driving Emacs

(defconst test-root (expand-file-name default-directory))

(defun test-settle ()
  "Do what the command loop would, which batch mode does not run."
  (run-hooks 'post-command-hook)
  (dolist (timer (copy-sequence timer-idle-list))
    (timer-event-handler timer))
  (accept-process-output nil 0.02))

(defmacro test-wait-for (form)
  "Wait until FORM is non-nil, and return its value."
  `(let ((deadline (+ (float-time) 30)) result)
     (while (not (setq result (progn (test-settle) ,form)))
       (when (> (float-time) deadline)
         (error "Gave up waiting for %S" ',form)))
     result))

(defmacro test-step (name &rest body)
  "Run BODY as the step NAME.  An error ends Emacs with a backtrace."
  (declare (indent 1))
  `(progn ,@body (princ (format "ok    %s\n" ,name))))

(defun test-visit (file)
  "Visit FILE, relative to the package."
  (find-file (expand-file-name file test-root))
  (test-settle))

(defun test-open (file)
  "Visit FILE, and wait for the server to take it."
  (test-visit file)
  (test-wait-for (eglot-managed-p))
  (flymake-start))

(defun test-servers ()
  "Return the language servers that are running."
  (seq-filter (lambda (process) (member "--stdio" (process-command process))) (process-list)))

(defun test-go-to (text)
  "Put point inside the first occurrence of TEXT."
  (goto-char (point-min))
  (search-forward text)
  (goto-char (1+ (match-beginning 0))))

(defun test-append (text)
  "Add TEXT to the buffer as a new paragraph."
  (goto-char (point-max))
  (insert "\n\n" text)
  (test-settle))

(defun test-replace (old new)
  "Replace the first occurrence of OLD with NEW."
  (test-go-to old)
  (replace-match new t t))

(defun test-holds (file text)
  "Return non-nil if the buffer of FILE holds TEXT."
  (when-let* ((buffer (find-buffer-visiting (expand-file-name file test-root))))
    (string-search text (with-current-buffer buffer (buffer-string)))))

(defun test-diagnostic (type)
  "Return the first diagnostic of TYPE that this buffer shows."
  (seq-find (lambda (found) (eq (flymake-diagnostic-type found) type)) (flymake-diagnostics)))

(defun test-code-action (title)
  "Open the menu of code actions at point, and pick the one named TITLE."
  (cl-letf (((symbol-function 'completing-read)
             (lambda (_prompt choices &rest _) (car (all-completions title choices))))
            ((symbol-function 'y-or-n-p) #'always)
            (last-nonmenu-event ?k))
    (save-current-buffer (call-interactively #'eglot-code-actions))))

;;;; The sitting

(test-step "opengdd.el compiles without a warning and passes checkdoc"
  (let ((source (locate-library "opengdd.el"))
        (byte-compile-error-on-warn t)
        (byte-compile-dest-file-function (lambda (_) (expand-file-name "../opengdd.elc" test-root)))
        (checkdoc-create-error-function (lambda (text &rest _) (error "Checkdoc: %s" text))))
    (cl-assert (byte-compile-file source))
    (checkdoc-file source)))

(global-opengdd-mode)

(test-step "an unrelated project starts no server"
  (dolist (file '("../unrelated/manifest.json" "../unrelated/01-notes.md"))
    (test-visit file)
    (cl-assert (not (local-variable-p 'eglot-server-programs))))
  (cl-assert (not (test-servers))))

(test-step "a missing program gets a message that says what to do"
  (let ((opengdd-server-command '("no-such-program")))
    (test-visit "01-overview.md"))
  (kill-buffer)
  (cl-assert (string-search "no-such-program was not found.  Install"
                            (with-current-buffer (messages-buffer) (buffer-string)))))

(test-step "one server takes the package's Markdown and JSON, and no JavaScript"
  (test-open "manifest.json")
  (test-open "02-mechanics.md")
  (cl-assert (equal (project-root (project-current)) test-root))
  (test-visit "prototype.js")
  (cl-assert (not (eglot-current-server)))
  (cl-assert (length= (test-servers) 1)))

(test-step "a hover shows a citation's number and rules"
  (test-open "02-mechanics.md")
  (test-go-to "dash.speed")
  (let (hover)
    (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
    (test-wait-for hover)
    (cl-assert (and (string-search "12" hover) (string-search "dash-covers-the-gap" hover)))))

(test-step "a dangling citation is underlined as it is typed"
  (test-append "Un élan 🦊 costs `dash.cost` breath.")
  (let ((found (test-wait-for (test-diagnostic 'eglot-error))))
    (cl-assert (equal (buffer-substring (flymake-diagnostic-beg found) (flymake-diagnostic-end found))
                      "dash.cost"))))

(test-step "a quick fix creates the value, and the error clears without a save"
  (test-go-to "dash.cost")
  (test-code-action "Create missing value `dash.cost`")
  (test-wait-for (test-holds "tuning.json" "\"dash.cost\": 0"))
  (test-open "02-mechanics.md")
  (test-wait-for (not (test-diagnostic 'eglot-error)))
  (cl-assert (buffer-modified-p (get-buffer "tuning.json"))))

(test-step "a rule that breaks shows its numbers"
  (test-open "tuning.json")
  (test-replace "\"dash.speed\": 12" "\"dash.speed\": 8")
  (cl-assert (string-search "8 * 0.15 = 1.2"
                            (flymake-diagnostic-text (test-wait-for (test-diagnostic 'eglot-error)))))
  (test-replace "\"dash.speed\": 8" "\"dash.speed\": 14")
  (test-wait-for (not (test-diagnostic 'eglot-error))))

(test-step "an address completes"
  (test-open "02-mechanics.md")
  (test-append "Again after `dash.coo")
  (completion-at-point)
  ;; Eglot 1.9 inserts a sole match, where later versions list it.
  (when (get-buffer-window "*Completions*")
    (save-current-buffer
      (switch-to-completions)
      (choose-completion)))
  (cl-assert (test-holds "02-mechanics.md" "Again after `dash.cooldown"))
  (delete-region (line-beginning-position) (line-end-position))
  (test-settle))

(test-step "a rename reaches prose, rules and tests"
  (test-go-to "gap.width")
  (cl-letf (((symbol-function 'y-or-n-p) #'always))
    (eglot-rename "gap.span"))
  (cl-assert (test-holds "02-mechanics.md" "`gap.span`"))
  (cl-assert (test-holds "tuning.json" ">= gap.span\""))
  (cl-assert (test-holds "05-build-plan.md" "of gap.span tiles")))

(test-step "a cited record is created with its required fields"
  (test-open "03-content.md")
  (test-append "It ends on `collections.roofs.chapel`.")
  (test-wait-for (test-diagnostic 'eglot-error))
  (test-go-to "chapel")
  (test-code-action "Create record")
  (test-wait-for (test-holds "collections/roofs/chapel.json" "\"height\""))
  (test-open "03-content.md")
  (test-wait-for (not (test-diagnostic 'eglot-error))))

(test-step "a setting reaches the server"
  (test-append "A dash lasts 0.15 seconds.")
  (setq-default eglot-workspace-configuration '(:opengdd (:reviewHints t)))
  (call-interactively #'eglot-signal-didChangeConfiguration)
  (test-wait-for (test-diagnostic 'eglot-note)))

(eglot-shutdown (eglot-current-server))

;;; authoring.el ends here
