;;; driver.el --- Drives Emacs as a user would  -*- lexical-binding: t; -*-

;;; Commentary:

;; For batch mode, with the example package as the working folder.

;;; Code:

(require 'opengdd)

(defconst test-root (expand-file-name default-directory))

(defconst test-patience 60 "In seconds, for a machine that is busy with other work.")

(setq jsonrpc-default-request-timeout test-patience
      eglot-connect-timeout test-patience)

(defun test-settle ()
  "Do what the command loop would, which batch mode does not run."
  (run-hooks 'post-command-hook)
  (dolist (timer (copy-sequence timer-idle-list))
    (timer-event-handler timer))
  (accept-process-output nil 0.02))

(defmacro test-wait-for (form)
  "Wait until FORM is non-nil, and return its value."
  `(let ((deadline (+ (float-time) test-patience)) result)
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

(defun test-synchronize ()
  "Send what has been typed, and wait for all that the server says to it.
A reply never overtakes the diagnostics or requests of earlier messages."
  (save-current-buffer (opengdd--ask :workspace/symbol '(:query "no such name")))
  (test-settle))

(defun test-open (file)
  "Visit FILE, and wait for the server to take it."
  (test-visit file)
  (test-wait-for (eglot-managed-p))
  (flymake-start)
  (test-synchronize))

(defun test-stop-server ()
  "Shut this buffer's server down, for which Eglot allows only 1.5 seconds."
  (eglot-shutdown (eglot-current-server) nil test-patience))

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

(defun test-selects (file text)
  "Wait until FILE is shown, with TEXT as its region."
  (test-wait-for
   (with-current-buffer (window-buffer)
     (and (equal buffer-file-name (expand-file-name file test-root))
          mark-active
          (equal (buffer-substring (point) (mark)) text)))))

(defun test-diagnostic (type)
  "Return the first diagnostic of TYPE that this buffer shows."
  (seq-find (lambda (found) (eq (flymake-diagnostic-type found) type)) (flymake-diagnostics)))

(defun test-completes (typed result)
  "Check that TYPED, on a new line, completes to RESULT with point at its end.
Then take it out again."
  (insert "\n" typed)
  (test-settle)
  (completion-at-point)
  ;; Eglot 1.9 inserts a sole match, where later versions list it.
  (when (get-buffer-window "*Completions*")
    (save-current-buffer
      (switch-to-completions)
      (choose-completion)))
  (let ((line (buffer-substring-no-properties (line-beginning-position) (line-end-position))))
    (cl-assert (and (equal line result) (eolp)) nil "Completed to %S" line))
  (delete-region (1- (line-beginning-position)) (point))
  (test-settle))

(defun test-code-action (title)
  "Open the menu of code actions at point, and pick the one named TITLE."
  (test-synchronize)
  (cl-letf (((symbol-function 'completing-read)
             (lambda (_prompt choices &rest _) (car (all-completions title choices))))
            ((symbol-function 'y-or-n-p) #'always)
            (last-nonmenu-event ?k))
    (save-current-buffer (call-interactively #'eglot-code-actions))))

(defun test-write (file text coding)
  "Write TEXT to FILE in CODING, as another program would."
  (let ((coding-system-for-write coding))
    (write-region text nil (expand-file-name file test-root))))

(defun test-on-disk (file)
  "Return the bytes of FILE."
  (with-temp-buffer
    (insert-file-contents-literally (expand-file-name file test-root))
    (buffer-string)))

(defun test-value-after (citation)
  "Return the inline value that this buffer shows after CITATION."
  (save-excursion
    (goto-char (point-min))
    (search-forward (concat "`" citation "`"))
    (string-trim (mapconcat (lambda (overlay) (overlay-get overlay 'after-string))
                            (overlays-at (1- (point))) ""))))

(defun test-add-wares ()
  "Add a collection with a column and a check, and a preset, to the package."
  (call-process "cp" nil nil nil "-r" "../wares/." "."))

(defun test-shows (pattern)
  "Wait until this buffer matches PATTERN."
  (condition-case nil (test-wait-for (string-match-p pattern (buffer-string)))
    (error (error "Expected %S in:\n%s" pattern (buffer-string)))))

(defun test-keys (keys)
  "Type KEYS, as `kbd' reads them."
  (execute-kbd-macro (kbd keys)))

(defun test-answering (answer keys)
  "Type KEYS, and give ANSWER to each question."
  (cl-letf (((symbol-function 'yes-or-no-p) (lambda (_) answer)))
    (test-keys keys)))

(defmacro test-refuses (text &rest body)
  "Check that BODY ends in a `user-error' that says TEXT."
  (declare (indent 1))
  `(let ((said (condition-case refusal (progn ,@body "Nothing") (user-error (cadr refusal)))))
     (cl-assert (string-search ,text said) nil "It said %S" said)))

(defun test-marks ()
  "Return the text under each of this buffer's diagnostics, and its message."
  (mapconcat (lambda (mark)
               (format "[%s] %s" (buffer-substring (flymake-diagnostic-beg mark) (flymake-diagnostic-end mark))
                       (flymake-diagnostic-text mark)))
             (flymake-diagnostics) "\n"))

(provide 'driver)
;;; driver.el ends here
