;;; opengdd-view.el --- Tables, balance and formulas as text  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: MIT

;;; Commentary:

;; A view is a buffer of text that the server draws, and knows the places of.
;; Every command is an action that the server works out, and `opengdd--act'
;; does what it answers.

;;; Code:

(require 'flymake)
(require 'opengdd-changes)

(defface opengdd-heading '((t :inherit bold))
  "The headings of a view." :group 'opengdd)
(defface opengdd-name '((t :inherit font-lock-variable-name-face))
  "The names in a view." :group 'opengdd)
(defface opengdd-good '((t :inherit success :weight normal))
  "What is safe, or holds." :group 'opengdd)
(defface opengdd-bad '((t :inherit error))
  "What is unsafe, or false." :group 'opengdd)
(defface opengdd-faint '((t :inherit shadow))
  "Remarks in a view, and inline values." :group 'opengdd)

(defvar-local opengdd--state nil "What the server draws this view from.")
(defvar-local opengdd--base nil "This view's text as it was drawn.")
(defvar-local opengdd--summary nil "What this view's header line says.")
(defvar-local opengdd--marks nil "This view's Flymake diagnostics.")

;;;; Drawing

(defun opengdd--byte-position (byte)
  "Return the position of BYTE, counted from point within its line."
  (min (or (byte-to-position (+ (position-bytes (point)) byte)) (point-max)) (line-end-position)))

(defun opengdd--map-spans (function spans)
  "Call FUNCTION with the start and the end of each of SPANS, and the span."
  (save-excursion
    (goto-char (point-min))
    (let ((line 0))
      (mapcar (lambda (span)
                (forward-line (- (plist-get span :line) line))
                (setq line (plist-get span :line))
                (funcall function (opengdd--byte-position (plist-get span :begin))
                         (opengdd--byte-position (plist-get span :end)) span))
              spans))))

(defun opengdd--mark (spans)
  "Show SPANS as this view's diagnostics."
  (setq opengdd--marks
        (opengdd--map-spans
         (lambda (start end span)
           (flymake-make-diagnostic (current-buffer) start (max end (1+ start))
                                    (pcase (plist-get span :style) ("error" :error) ("warning" :warning) (_ :note))
                                    (plist-get span :message)))
         spans))
  (flymake-start))

(defun opengdd--replace-text (text)
  "Make TEXT this buffer's, and keep each window on its line and column.
This cannot be undone: the older text would pass for an edit, and
writing it would take back what others have done."
  (cl-flet ((place-of (position) (save-excursion (goto-char position) (cons (line-number-at-pos) (current-column))))
            (position-of (place) (progn (goto-char (point-min))
                                        (forward-line (1- (car place)))
                                        (move-to-column (cdr place))
                                        (point))))
    (let ((own (place-of (point)))
          (windows (mapcar (lambda (window) (list window (place-of (window-start window)) (place-of (window-point window))))
                           (get-buffer-window-list nil nil t)))
          (buffer-undo-list t))
      (erase-buffer)
      (insert text)
      (pcase-dolist (`(,window ,start ,point) windows)
        (set-window-start window (position-of start) t)
        (set-window-point window (position-of point)))
      (position-of own)))
  (setq buffer-undo-list nil))

(defun opengdd--fill (state drawn)
  "Show DRAWN, the server's view of STATE, in this buffer."
  (widen)
  (setq opengdd--state state
        opengdd--base (plist-get drawn :text)
        opengdd--summary (plist-get drawn :summary)
        buffer-read-only (not (plist-get drawn :isEditable)))
  (let ((inhibit-read-only t))
    (unless (equal opengdd--base (opengdd--whole-text))
      (opengdd--replace-text opengdd--base))
    (with-silent-modifications
      (remove-text-properties (point-min) (point-max) '(font-lock-face nil))
      (opengdd--map-spans
       (lambda (start end span)
         (put-text-property start end 'font-lock-face (intern (concat "opengdd-" (plist-get span :style)))))
       (plist-get drawn :highlights))))
  (set-buffer-modified-p nil)
  (opengdd--mark (plist-get drawn :marks)))

(defun opengdd--redraw (&rest _)
  "Draw this view again, and so discard what was typed in it."
  (opengdd--fill opengdd--state (opengdd--ask :opengdd/view `(:view ,opengdd--state))))

(defun opengdd--follow-in-view ()
  "Draw this view again, unless it is edited.  See `opengdd--follower'."
  (let ((base opengdd--base))
    (unless (buffer-modified-p)
      `(:opengdd/view
        (:view ,opengdd--state)
        ,(lambda (drawn refusal)
           (cond ((or (buffer-modified-p) (not (eq base opengdd--base))) (setq opengdd--behind t))
                 (drawn (opengdd--fill opengdd--state drawn))
                 (t (setq opengdd--summary (or refusal "The package is gone")))))))))

(defun opengdd--show (state)
  "Show the view of STATE.  Return nil if it stays as it was.
One that is opened again keeps its edits, and the balance its locks."
  (let* ((drawn (opengdd--ask :opengdd/view `(:view ,state)))
         (root opengdd--root)
         (name (format "*OpenGDD: %s*" (plist-get drawn :title)))
         (other (get-buffer name))
         (origin (current-buffer)))
    (when (and other (not (equal (buffer-local-value 'opengdd--root other) root)))
      (setq name (format "%s<%s>" name (abbreviate-file-name root))))
    (pop-to-buffer name (and (equal (plist-get state :kind) (plist-get opengdd--state :kind))
                             '((display-buffer-reuse-window display-buffer-same-window))))
    (unless opengdd--state
      (funcall (intern (format "opengdd-%s-mode" (plist-get state :kind))))
      (setq opengdd--root root
            default-directory (file-name-as-directory root)))
    (unless (or (buffer-modified-p)
                (and opengdd--state (derived-mode-p 'opengdd-balance-mode) (not (eq origin (current-buffer)))))
      (opengdd--fill state drawn)
      t)))

;;;; Acting

(defun opengdd--whereabouts ()
  "Return what an action needs to know of this buffer."
  (save-restriction
    (widen)
    `(:cursor ,(vector (1- (line-number-at-pos)) (- (position-bytes (point)) (position-bytes (line-beginning-position))))
      ,@(when opengdd--state
          `(:view ,opengdd--state :text ,(opengdd--whole-text) :base ,(and (buffer-modified-p) opengdd--base))))))

(defun opengdd--completion (action argument)
  "Return the server's completion of ARGUMENT for ACTION, or else at point."
  (opengdd--ask :opengdd/viewCompletion `(:action ,action :argument ,argument ,@(opengdd--whereabouts))))

(defun opengdd--read (action label &optional initial default)
  "Read an argument for ACTION, with the prompt LABEL, INITIAL input and DEFAULT."
  (let ((buffer (current-buffer))
        ;; An argument may have several words.
        (minibuffer-local-completion-map
         (make-composed-keymap '(keymap (?\s . self-insert-command)) minibuffer-local-completion-map)))
    (completing-read (format-prompt label default)
                     (completion-table-dynamic
                      (lambda (typed)
                        (with-current-buffer buffer (append (plist-get (opengdd--completion action typed) :items) nil))))
                     nil nil initial nil default)))

(defun opengdd--write-export (file contents)
  "Make FILE hold CONTENTS, which are in base64.
A game never reads half a file, and one that is current is not touched,
since an engine would compile it again."
  (let* ((bytes (base64-decode-string contents))
         (target (file-truename file))
         (temporary (concat target ".opengdd-tmp")))
    (unless (and (file-regular-p target) (equal bytes (opengdd--file-bytes target)))
      (opengdd--write-file bytes temporary 'no-conversion)
      (rename-file temporary target t))))

(defun opengdd--carry-out (outcome file)
  "Do what the OUTCOME of an action asks for.  FILE is for an export."
  (cl-destructuring-bind (&key edit isWritten contents view faults cursor location message &allow-other-keys) outcome
    (when contents (opengdd--write-export (concat (file-remote-p opengdd--root) file) contents))
    (when edit (save-current-buffer (opengdd--apply (opengdd--server) edit isWritten)))
    (when isWritten
      (mapc #'opengdd--save (opengdd--package-buffers))
      (set-buffer-modified-p nil))
    (cond (view (unless (opengdd--show view) (setq cursor nil)))
          ((or edit isWritten) (opengdd--redraw)))
    (when faults (opengdd--mark faults))
    (when cursor
      (goto-char (point-min))
      (forward-line (aref cursor 0))
      (goto-char (opengdd--byte-position (aref cursor 1))))
    (when location
      (find-file-other-window (opengdd--file (opengdd--server) (plist-get location :uri)))
      (goto-char (car (opengdd--region (plist-get location :range)))))
    (when message (funcall (if faults #'user-error #'message) "%s" message))))

(defun opengdd--act (action &rest params)
  "Take ACTION at point, with PARAMS.  Return its outcome if it is carried out."
  (let* ((outcome (opengdd--ask :opengdd/viewAction `(:action ,action ,@params ,@(opengdd--whereabouts))))
         (prompt (plist-get outcome :prompt))
         (question (plist-get outcome :question)))
    (cond (prompt (apply #'opengdd--act action
                         (plist-put params :argument
                                    (opengdd--read action (plist-get prompt :label) (plist-get prompt :initial)))))
          ((not question) (opengdd--carry-out outcome (plist-get params :file)) outcome)
          ((yes-or-no-p (concat question " ")) (apply #'opengdd--act action :isConfirmed t params))
          (t (user-error "Nothing was written")))))

;;;; Commands

;;;###autoload
(defun opengdd-show-table (name)
  "Edit the collection NAME as a table, or with \"tuning\" the numbers.
The default is the table of the name at point, or of this file."
  (interactive (list (opengdd--read "table" "Table" nil (plist-get (opengdd--completion "table" "") :usual))))
  (opengdd--act "table" :argument (unless (equal name (plist-get (opengdd--completion "table" "") :usual)) name)))

;;;###autoload
(defun opengdd-balance ()
  "Show each number with its gauge, then each rule, check and figure."
  (interactive)
  (opengdd--act "balance"))

;;;###autoload
(defun opengdd-answer (&optional answers)
  "Show the design under ANSWERS, as in \"difficulty=hard\".
They add to those that are chosen, and \"default\" takes all of them
back.  No file changes, and no error or warning."
  (interactive)
  (opengdd--act "answer" :argument answers))

;;;###autoload
(defun opengdd-eval (&optional formula)
  "Show the result of FORMULA: an expression, a table or a plot.
The default is the formula or the number at point.  Without one, or with
a prefix argument, ask."
  (interactive (list (and current-prefix-arg (opengdd--read "eval" "Formula"))))
  (opengdd--act "eval" :argument formula))

(defun opengdd-view-write (&optional force)
  "Write this view, and save the package.
With the prefix argument FORCE, the view wins where the design has
changed the same cell."
  (interactive "P" opengdd-view-mode)
  (opengdd--act "write" :isForced (and force t)))

(defun opengdd-view-visit ()
  "Go to where the cell or the name at point is written."
  (interactive nil opengdd-view-mode)
  (opengdd--act "open"))

(defun opengdd-table-sort (&optional column)
  "Sort by COLUMN, or by the one at point: upwards, downwards, and then not."
  (interactive nil opengdd-table-mode)
  (opengdd--act "sort" :argument column))

(defun opengdd-table-filter (&optional filter)
  "Show only the rows that meet FILTER, as in \"kind=food price>10\"."
  (interactive nil opengdd-table-mode)
  (opengdd--act "filter" :argument filter))

(defun opengdd-balance-raise (count)
  "Raise the number on this line COUNT times, by the prefix argument."
  (interactive "p" opengdd-balance-mode)
  (opengdd--act (if (< count 0) "lower" "raise") :count (abs count)))

(defun opengdd-balance-lower (count)
  "Lower the number on this line COUNT times, by the prefix argument."
  (interactive "p" opengdd-balance-mode)
  (opengdd-balance-raise (- count)))

(defun opengdd-balance-set (&optional text)
  "Set the number on this line to TEXT, as in \"1.5\" or \"+10%\"."
  (interactive nil opengdd-balance-mode)
  (opengdd--act "set" :argument text))

(defun opengdd-balance-lock ()
  "Keep the number on this line as it is when solving, or free it again."
  (interactive nil opengdd-balance-mode)
  (opengdd--act "lock"))

(defun opengdd-balance-solve ()
  "Move the numbers that are not locked so that every rule is true."
  (interactive nil opengdd-balance-mode)
  (opengdd--act "solve"))

;;;; Modes

(defun opengdd--keymap (parent &rest bindings)
  "Return a keymap with PARENT and BINDINGS, each a key and its command."
  (let ((map (make-sparse-keymap)))
    (set-keymap-parent map parent)
    (while bindings (define-key map (kbd (pop bindings)) (pop bindings)))
    map))

(defvar opengdd-command-map
  (opengdd--keymap nil "t" 'opengdd-show-table "b" 'opengdd-balance "a" 'opengdd-answer "e" 'opengdd-eval
                   "i" 'opengdd-import "x" 'opengdd-export "l" 'opengdd-live-export "L" 'opengdd-stop-live-export
                   "r" 'opengdd-rename "u" 'opengdd-undo)
  "The commands of a design, to be bound to a prefix key.")

(defvar opengdd-view-mode-map
  (opengdd--keymap nil "RET" #'opengdd-view-visit "C-c C-c" #'opengdd-view-write "<remap> <save-buffer>" #'opengdd-view-write
                   "C-c =" opengdd-command-map "C-c C-a" #'opengdd-answer
                   "M-n" #'flymake-goto-next-error "M-p" #'flymake-goto-prev-error))

(defun opengdd--may-kill-view ()
  "Return non-nil if this view is not edited, or the user gives the edits up."
  (or (not (buffer-modified-p)) (yes-or-no-p "This table has edits that are not written.  Kill it anyway? ")))

(define-derived-mode opengdd-view-mode nil "OpenGDD"
  "The parent of the modes of a design's views."
  :interactive nil
  (setq-local truncate-lines t
              header-line-format '(" " opengdd--summary)
              revert-buffer-function #'opengdd--redraw
              flymake-no-changes-timeout nil
              flymake-diagnostic-functions (list (lambda (report &rest _) (funcall report opengdd--marks))))
  (opengdd--follow #'opengdd--follow-in-view)
  (flymake-mode)
  (eldoc-mode))

(defun opengdd--complete-cell ()
  "Complete the option or the link at point."
  (let ((completion (opengdd--completion "complete" nil)))
    (list (save-excursion (forward-line 0) (opengdd--byte-position (plist-get completion :begin)))
          (point) (append (plist-get completion :items) nil))))

(defvar opengdd-table-mode-map
  (opengdd--keymap opengdd-view-mode-map "C-c C-k" #'revert-buffer "C-c C-s" #'opengdd-table-sort
                   "C-c C-f" #'opengdd-table-filter "TAB" #'completion-at-point))

(define-derived-mode opengdd-table-mode opengdd-view-mode "OpenGDD table"
  "Edit a collection, or the numbers, as text.
Writing applies the changed cells and the added rows as one change, and
asks before it deletes a row.

\\{opengdd-table-mode-map}"
  :interactive nil
  (setq-local buffer-offer-save 'always
              font-lock-defaults '((("\\\\[|\\\\nrtsu]" . 'escape-glyph) ("|" . 'opengdd-faint)) t))
  (add-hook 'write-contents-functions #'opengdd-view-write nil t)
  (add-hook 'kill-buffer-query-functions #'opengdd--may-kill-view nil t)
  (add-hook 'completion-at-point-functions #'opengdd--complete-cell nil t))

(defvar opengdd--reading-map (make-composed-keymap opengdd-view-mode-map special-mode-map)
  "The keys of every view that is not edited as text.")

(defvar opengdd-balance-mode-map
  (opengdd--keymap opengdd--reading-map "+" #'opengdd-balance-raise "-" #'opengdd-balance-lower "=" #'opengdd-balance-set
                   "l" #'opengdd-balance-lock "s" #'opengdd-balance-solve "a" #'opengdd-answer
                   "n" #'next-line "p" #'previous-line "u" #'opengdd-undo "<remap> <undo>" #'opengdd-undo))

(define-derived-mode opengdd-balance-mode opengdd-view-mode "OpenGDD balance"
  "Move a design's numbers, and see what that does to its rules and checks.

\\{opengdd-balance-mode-map}"
  :interactive nil)

(defvar opengdd-eval-mode-map
  (opengdd--keymap opengdd--reading-map "e" #'opengdd-eval "a" #'opengdd-answer))

(define-derived-mode opengdd-eval-mode opengdd-view-mode "OpenGDD eval"
  "Show the result of a formula, as the design changes.

\\{opengdd-eval-mode-map}"
  :interactive nil)

(provide 'opengdd-view)
;;; opengdd-view.el ends here
